import type { Page } from 'playwright-core';

/** In pixels, with y down. */
export interface Spot {
  x: number;
  y: number;
}

export interface Picture {
  /** The middle of what is painted in this bright `#rrggbb` colour, in any light. Undefined if nothing is. */
  find(colour: string): Spot | undefined;
  /** The share of the ground round a spot that is asphalt rather than grass. */
  roadShare(spot: Spot): number;
}

type Rgb = number[];

/** In degrees. */
const hueOf = ([r, g, b]: Rgb): number => (Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) * 180) / Math.PI;
const isVivid = (rgb: Rgb): boolean => Math.max(...rgb) > 120 && Math.min(...rgb) < 0.6 * Math.max(...rgb);
const isAsphalt = (rgb: Rgb): boolean => rgb.every((channel) => channel > 55 && channel < 100);
const isGrass = ([r, g, b]: Rgb): boolean => g > r + 30 && g > b + 30;
const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1];

/** What is on the screen, without the HUD. It asks nothing of the engine, so it sees what a player sees. */
export async function takePicture(page: Page): Promise<Picture> {
  const png = await page.screenshot({ style: '.hud { display: none }' });
  const { width, channels } = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
    pen.drawImage(image, 0, 0);
    // As one string: an array takes seconds to leave the page.
    return { width: image.width, channels: pen.getImageData(0, 0, image.width, image.height).data.join() };
  }, png.toString('base64'));
  const data = channels.split(',').map(Number);
  const pixels = Array.from({ length: data.length / 4 }, (_, i) => ({
    x: i % width,
    y: Math.floor(i / width),
    rgb: data.slice(4 * i, 4 * i + 3),
  }));

  return {
    find(colour: string): Spot | undefined {
      const hue = hueOf([...Buffer.from(colour.slice(1), 'hex')]);
      const painted = pixels.filter(({ rgb }) => isVivid(rgb) && Math.abs(((hueOf(rgb) - hue + 540) % 360) - 180) < 10);
      if (painted.length < 10) return undefined;
      return { x: median(painted.map(({ x }) => x)), y: median(painted.map(({ y }) => y)) };
    },
    roadShare(spot: Spot): number {
      const near = pixels.filter(({ x, y }) => Math.hypot(x - spot.x, y - spot.y) < width / 10);
      const [asphalt, grass] = [isAsphalt, isGrass].map((is) => near.filter(({ rgb }) => is(rgb)).length);
      return asphalt / (asphalt + grass);
    },
  };
}
