import type { Placement } from '@ghostline/race-kit';
import { CircleGeometry, Group, Mesh, MeshBasicMaterial, PlaneGeometry } from 'three';
import { bakeLight, box, drawTexture, merge } from '../shapes.js';

const LAMPS = 3;
/** How long the lamps stay green after the start, in ms. */
const GREEN_FOR = 4000;

function drawBanner(pen: CanvasRenderingContext2D): void {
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
}

/** The arch over the start line, with the starting lights. */
export class Gantry extends Group {
  private readonly lamps = Array.from({ length: LAMPS }, () => new MeshBasicMaterial());

  constructor({ x, z, heading }: Placement, roadWidth: number) {
    super();
    this.position.set(x, 0, z);
    this.rotation.y = heading;
    const span = roadWidth + 6;
    const frame = merge([
      ...[-span / 2, span / 2].flatMap((side) => [
        box([0.7, 9, 0.7], [side, 4.5, 0], '#dfe3ea'),
        box([1.2, 1.2, 1.2], [side, 0.6, 0], '#e5484d'),
      ]),
      box([span, 2.1, 0.5], [0, 7.9, 0], '#141a2b'),
      box([4.2, 1.3, 0.5], [0, 6.2, 0], '#1b1c21'),
    ]);
    this.add(new Mesh(bakeLight(frame), new MeshBasicMaterial({ vertexColors: true })));

    const banner = new MeshBasicMaterial({ map: drawTexture(1024, 96, drawBanner) });
    for (const turn of [0, Math.PI]) {
      this.add(new Mesh(new PlaneGeometry(span - 0.8, 1.8).translate(0, 7.9, 0.35).rotateY(turn), banner));
    }
    for (const [i, lamp] of this.lamps.entries()) {
      this.add(new Mesh(new CircleGeometry(0.45, 14).translate((i - 1) * 1.3, 6.2, 0.35).rotateY(Math.PI), lamp));
    }
  }

  /** Lights one red lamp a second, and then all in green. */
  showStart(msToStart: number): void {
    const isGreen = msToStart <= 0 && msToStart > -GREEN_FOR;
    for (const [i, lamp] of this.lamps.entries()) {
      const isRed = msToStart > 0 && msToStart < (LAMPS - i) * 1000;
      lamp.color.setHex(isGreen ? 0x35f06a : isRed ? 0xff2b2b : 0x3a3c44);
    }
  }
}
