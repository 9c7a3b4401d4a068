import { seededRandom } from '../random.js';
import type { Prop } from '../track/dressing.js';
import { box, cone, type Part } from './parts.js';

const NEEDLES = ['#35704e', '#3c775d', '#3f7f6a'];
const LEAVES = ['#5f9a40', '#6d9d43', '#7ea347', '#5f9a40', '#8fa94a', '#6d9d43', '#7ea347', '#e39b35'];
const SHIRTS = ['#e5484d', '#ffd23f', '#3e8bff', '#f4f4f0', '#ff8a3d', '#2fbf8f', '#30343f'];
/** How long the lamps stay green after the start, in ms. */
const GREEN_FOR = 4000;

const pick = (colours: string[], share: number): string => colours[Math.floor(share * colours.length)];

function tree({ radius, variant }: Prop): Part[] {
  const trunk: Part = {
    shape: 'cylinder',
    top: 0.25,
    bottom: 0.4,
    height: radius,
    sides: 4,
    open: true,
    at: [0, radius / 2, 0],
    colour: '#6b4a32',
  };
  if (variant >= 0.5) {
    return [
      trunk,
      { shape: 'ball', radius, faces: 20, at: [0, radius * 1.55, 0], colour: pick(LEAVES, 2 * variant - 1) },
    ];
  }
  const tier = (size: number, height: number): Part =>
    cone(radius * size, radius * size * 2, 6, [0, radius * height, 0], pick(NEEDLES, 2 * variant));
  return [trunk, tier(0.9, 1.4), tier(0.65, 2.25)];
}

function tyres({ variant }: Prop): Part[] {
  const stack = (radius: number, height: number, colour: string): Part => ({
    shape: 'cylinder',
    top: radius,
    bottom: radius,
    height,
    sides: 6,
    open: height < 1,
    at: [0, 0.6, 0],
    colour,
  });
  return [stack(0.8, 1.2, '#2a2c32'), stack(0.84, 0.45, variant < 0.5 ? '#e5484d' : '#f4f4f0')];
}

function stand({ variant }: Prop): Part[] {
  const random = seededRandom(Math.floor(variant * 1000));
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
      if (random() < 0.35) continue;
      parts.push(cone(0.45, 1.1, 4, [x, top + 0.5, z], pick(SHIRTS, random())));
      parts.push({ shape: 'ball', radius: 0.26, faces: 8, at: [x, top + 1.05, z], colour: '#d9a47c' });
    }
  }
  return parts;
}

/** A tree, a stack of tyres or a grandstand, at the origin and facing +z. */
export const propParts = (prop: Prop): Part[] => ({ tree, tyres, stand })[prop.kind](prop);

/** The arch over the start line. Its banner belongs 7.9 m up, and its three lamps 6.2 m up. */
export function gantryParts(span: number): Part[] {
  return [
    ...[-span / 2, span / 2].flatMap((side) => [
      box([0.7, 9, 0.7], [side, 4.5, 0], '#dfe3ea'),
      box([1.2, 1.2, 1.2], [side, 0.6, 0], '#e5484d'),
    ]),
    box([span, 2.1, 0.5], [0, 7.9, 0], '#141a2b'),
    box([4.2, 1.3, 0.5], [0, 6.2, 0], '#1b1c21'),
  ];
}

/** The colours of the three starting lamps: one more is red each second, and then all are green. */
export function lampColours(msToStart: number): string[] {
  const isGreen = msToStart <= 0 && msToStart > -GREEN_FOR;
  return [3000, 2000, 1000].map((litFrom) => {
    if (isGreen) return '#35f06a';
    return msToStart > 0 && msToStart < litFrom ? '#ff2b2b' : '#3a3c44';
  });
}
