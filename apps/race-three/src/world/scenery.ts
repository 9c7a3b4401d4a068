import type { Prop } from '@ghostline/race-kit';
import { propParts } from '@ghostline/race-kit/art';
import { type BufferGeometry, Group, Mesh, MeshBasicMaterial } from 'three';
import { bakeLight, build, merge } from '../shapes.js';

/** Props are merged in squares of this many metres, so that those out of view cost nothing. */
const PLOT = 90;

/** The trees, tyre walls and grandstands. */
export function createScenery(props: readonly Prop[]): Group {
  const plots = new Map<string, BufferGeometry[]>();
  for (const prop of props) {
    const key = `${Math.floor(prop.x / PLOT)},${Math.floor(prop.z / PLOT)}`;
    const plot = plots.get(key) ?? [];
    plot.push(build(propParts(prop)).rotateY(prop.heading).translate(prop.x, 0, prop.z));
    plots.set(key, plot);
  }
  const material = new MeshBasicMaterial({ vertexColors: true });
  const scenery = new Group();
  for (const plot of plots.values()) scenery.add(new Mesh(bakeLight(merge(plot)), material));
  return scenery;
}
