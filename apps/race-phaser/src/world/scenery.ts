import type { Point, Prop } from '@ghostline/race-kit';
import { Math as Maths } from 'phaser';
import { box, disc, type Pen } from '../paint.js';
import { drawAt, isNear } from './road.js';

const SHADE = 'rgb(10 40 20 / 28%)';
const SHIRTS = ['#e5484d', '#ffd23f', '#3e8bff', '#f4f4f0', '#ff8a3d', '#2fbf8f', '#30343f'];

/** A ring of puffs, or of points for a conifer. */
function crown(pen: Pen, colour: string, { x, z, heading, variant }: Prop, radius: number, shift: number): void {
  pen.fillStyle = colour;
  pen.beginPath();
  for (let i = 0; i < 18; i++) {
    const angle = heading + radius + (i / 9) * Math.PI;
    const at = (reach: number): [number, number] => [
      x + shift + Math.cos(angle) * radius * reach,
      z + shift + Math.sin(angle) * radius * reach,
    ];
    if (variant < 0.5) pen.lineTo(...at(i % 2 ? 0.72 : 1));
    else if (i % 2) pen.arc(...at(0.66), radius * 0.34, angle - 1.6, angle + 1.6);
  }
  pen.fill();
}

function tree(pen: Pen, prop: Prop): void {
  const { radius, variant } = prop;
  const hue = variant > 0.94 ? 34 : 152 - 60 * variant;
  const lightness = variant > 0.94 ? 42 : 19 + 10 * variant;
  crown(pen, SHADE, prop, radius, radius * 0.35);
  for (let tier = 0; tier < 3; tier++) {
    crown(pen, `hsl(${hue} 52% ${lightness + 6 * tier}%)`, prop, radius * (1 - 0.29 * tier), -0.07 * radius * tier);
  }
}

function tyres(pen: Pen, { x, z, variant }: Prop): void {
  disc(pen, SHADE, x + 0.3, z + 0.3, 0.85);
  disc(pen, '#2a2c32', x, z, 0.85);
  disc(pen, variant < 0.5 ? '#e5484d' : '#f4f4f0', x, z, 0.66);
  disc(pen, '#17181c', x, z, 0.38);
}

function stand(pen: Pen, prop: Prop): void {
  // Seeded, because a stand may lie on several tiles.
  const random = new Maths.RandomDataGenerator([String(prop.variant)]);
  drawAt(pen, { ...prop, x: prop.x + 1.2, z: prop.z + 1.2 }, () => box(pen, SHADE, [-4, -12, 8, 24]));
  drawAt(pen, prop, () => {
    box(pen, '#f4f4f0', [-4, -12, 8, 24]);
    for (let row = 0; row < 4; row++) {
      const x = 3 - row * 1.35;
      box(pen, row % 2 ? '#aab2bf' : '#bcc3ce', [x - 0.68, -11.7, 1.36, 23.4]);
      for (let y = -11; y <= 11; y += 1.1) {
        if (random.frac() < 0.3) continue;
        box(pen, random.pick(SHIRTS), [x - 0.3, y - 0.45, 0.55, 0.9], 0.25);
        disc(pen, random.pick(['#d9a47c', '#5b3a24', '#2a2118']), x + 0.05, y, 0.23);
      }
    }
    const awning = prop.variant < 0.5 ? '#e5484d' : '#2f6fdc';
    for (let y = -12; y < 12; y += 3.2) box(pen, awning, [-4, y, 2.3, 1.6]);
  });
}

const PAINTERS: Record<Prop['kind'], (pen: Pen, prop: Prop) => void> = { tree, tyres, stand };

/** Paints the trees, tyre walls and grandstands that touch the square round `middle`. */
export function paintScenery(pen: Pen, props: readonly Prop[], middle: Point, reach: number): void {
  for (const prop of props) if (isNear(prop, middle, reach + 1.5 * prop.radius + 1)) PAINTERS[prop.kind](pen, prop);
}
