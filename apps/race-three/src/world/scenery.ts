import type { Prop } from '@ghostline/race-kit';
import {
  type BufferGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  Group,
  IcosahedronGeometry,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  OctahedronGeometry,
} from 'three';
import { bakeLight, box, merge, paint } from '../shapes.js';

/** Props are merged in squares of this many metres, so that those out of view cost nothing. */
const PLOT = 90;
const SHIRTS = ['#e5484d', '#ffd23f', '#3e8bff', '#f4f4f0', '#ff8a3d', '#2fbf8f', '#30343f'];

function tree({ radius, variant }: Prop): BufferGeometry[] {
  const trunk = paint(new CylinderGeometry(0.25, 0.4, radius, 4, 1, true).translate(0, radius / 2, 0), '#6b4a32');
  if (variant < 0.5) {
    const needles = new Color().setHSL(0.39 + 0.08 * variant, 0.6, 0.09 + 0.1 * variant);
    const tier = (size: number, height: number): BufferGeometry =>
      paint(new ConeGeometry(radius * size, radius * size * 2, 6, 1, true).translate(0, radius * height, 0), needles);
    return [trunk, tier(0.9, 1.4), tier(0.65, 2.25)];
  }
  const leaves = variant > 0.94 ? '#e39b35' : new Color().setHSL(0.36 - 0.13 * variant, 0.7, 0.08 + 0.16 * variant);
  return [trunk, paint(new IcosahedronGeometry(radius).translate(0, radius * 1.55, 0), leaves)];
}

function tyres({ variant }: Prop): BufferGeometry[] {
  const stack = (radius: number, height: number): BufferGeometry =>
    new CylinderGeometry(radius, radius, height, 6, 1, height < 1).translate(0, 0.6, 0);
  return [paint(stack(0.8, 1.2), '#2a2c32'), paint(stack(0.84, 0.45), variant < 0.5 ? '#e5484d' : '#f4f4f0')];
}

function stand({ variant }: Prop): BufferGeometry[] {
  const parts = [
    box([24, 0.3, 8], [0, 8.2, 0], variant < 0.5 ? '#e5484d' : '#2f6fdc'),
    box([24, 8, 0.3], [0, 4, -3.8], '#aab2bf'),
    box([24, 1.2, 0.2], [0, 0.6, 3.9], '#f4f4f0'),
    ...[-11.8, -4, 4, 11.8].map((x) => box([0.25, 8.1, 0.25], [x, 4.05, 3.6], '#f4f4f0')),
  ];
  for (let row = 0; row < 5; row++) {
    const [top, z] = [1 + row * 0.9, 2.6 - row * 1.4];
    parts.push(box([23.6, top, 1.4], [0, top / 2, z], '#c9ced6'));
    for (let x = -11; x <= 11; x += 1.1) {
      if (MathUtils.seededRandom() < 0.35) continue;
      const shirt = SHIRTS[Math.floor(MathUtils.seededRandom() * SHIRTS.length)];
      parts.push(paint(new ConeGeometry(0.45, 1.1, 4, 1, true).translate(x, top + 0.5, z), shirt));
      parts.push(paint(new OctahedronGeometry(0.26).translate(x, top + 1.05, z), '#d9a47c'));
    }
  }
  return parts;
}

const MODELS: Record<Prop['kind'], (prop: Prop) => BufferGeometry[]> = { tree, tyres, stand };

/** The trees, tyre walls and grandstands. */
export function createScenery(props: readonly Prop[]): Group {
  const plots = new Map<string, BufferGeometry[]>();
  for (const prop of props) {
    const key = `${Math.floor(prop.x / PLOT)},${Math.floor(prop.z / PLOT)}`;
    const plot = plots.get(key) ?? [];
    plot.push(merge(MODELS[prop.kind](prop)).rotateY(prop.heading).translate(prop.x, 0, prop.z));
    plots.set(key, plot);
  }
  const material = new MeshBasicMaterial({ vertexColors: true });
  const scenery = new Group();
  for (const plot of plots.values()) scenery.add(new Mesh(bakeLight(merge(plot)), material));
  return scenery;
}
