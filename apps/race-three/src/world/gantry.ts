import type { Placement } from '@ghostline/race-kit';
import { drawBanner, gantryParts, lampColours } from '@ghostline/race-kit/art';
import { CircleGeometry, Group, Mesh, MeshBasicMaterial, PlaneGeometry } from 'three';
import { bakeLight, build, toTexture } from '../shapes.js';

/** The arch over the start line, with the starting lights. */
export class Gantry extends Group {
  private readonly lamps = Array.from({ length: 3 }, () => new MeshBasicMaterial());

  constructor({ x, z, heading }: Placement, roadWidth: number) {
    super();
    this.position.set(x, 0, z);
    this.rotation.y = heading;
    const span = roadWidth + 6;
    this.add(new Mesh(bakeLight(build(gantryParts(span))), new MeshBasicMaterial({ vertexColors: true })));

    const banner = new MeshBasicMaterial({ map: toTexture(drawBanner()) });
    for (const turn of [0, Math.PI]) {
      this.add(new Mesh(new PlaneGeometry(span - 0.8, 1.8).translate(0, 7.9, 0.35).rotateY(turn), banner));
    }
    for (const [i, lamp] of this.lamps.entries()) {
      this.add(new Mesh(new CircleGeometry(0.45, 14).translate((i - 1) * 1.3, 6.2, 0.35).rotateY(Math.PI), lamp));
    }
  }

  showStart(msToStart: number): void {
    for (const [i, colour] of lampColours(msToStart).entries()) this.lamps[i].color.set(colour);
  }
}
