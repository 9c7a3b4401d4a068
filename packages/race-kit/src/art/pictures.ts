function draw(width: number, height: number, paint: (pen: CanvasRenderingContext2D) => void): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const pen = canvas.getContext('2d');
  if (pen) paint(pen);
  return canvas;
}

/** What a car's name tag says while the server's twin drives it. */
export const twinLabel = (name: string): string => `TWIN of ${name}`;

/** A driver's name beside a dot of their colour. */
export function drawNameTag(text: string, colour: string): HTMLCanvasElement {
  const [width, height] = [320, 48];
  return draw(width, height, (pen) => {
    pen.font = '600 30px system-ui, sans-serif';
    const textWidth = Math.min(pen.measureText(text).width, width - 56);
    const left = (width - textWidth - 52) / 2;
    pen.fillStyle = 'rgb(16 20 32 / 72%)';
    pen.beginPath();
    pen.roundRect(left, 2, textWidth + 52, height - 4, 22);
    pen.fill();
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(left + 21, height / 2, 9, 0, 2 * Math.PI);
    pen.fill();
    pen.fillStyle = 'white';
    pen.fillText(text, left + 37, 35, textWidth);
  });
}

/** The soft patch under a car, to lay 3 m wide and 5.3 m long. */
export function drawShadow(): HTMLCanvasElement {
  return draw(32, 64, (pen) => {
    pen.fillStyle = 'rgb(0 0 0 / 11%)';
    for (let inset = 1; inset < 8; inset++) {
      pen.beginPath();
      pen.roundRect(inset, inset, 32 - 2 * inset, 64 - 2 * inset, 10 - inset);
      pen.fill();
    }
  });
}

/** The banner of the gantry. */
export function drawBanner(): HTMLCanvasElement {
  return draw(1024, 96, (pen) => {
    pen.fillStyle = '#141a2b';
    pen.fillRect(0, 0, 1024, 96);
    pen.fillStyle = '#ffffff';
    for (let i = 0; i < 32; i++) {
      const [column, row] = [i % 8, Math.floor(i / 8)];
      if ((column + row) % 2) for (const left of [0, 832]) pen.fillRect(left + column * 24, row * 24, 24, 24);
    }
    pen.font = 'italic 800 72px system-ui, sans-serif';
    pen.textAlign = 'center';
    pen.fillText('GHOSTLINE', 512, 74, 580);
  });
}
