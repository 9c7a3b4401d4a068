import { box, type Part, type Section, type Triple } from './parts.js';

export const WHEEL_RADIUS = 0.38;
/** From the car's middle to each wheel, in metres. The car faces +z. */
export const HALF_AXLE = 0.88;
export const HALF_WHEELBASE = 1.3;
/** The angle of the front wheels at full lock. */
export const STEERING_LOCK = 0.5;
/** The sideways speed, in m/s, above which tyres mark the road. */
export const SKID_SPEED = 4;
/** The opacity of a car that others pass through, in a race with contact. */
export const SEE_THROUGH_OPACITY = 0.4;

const GLASS = '#18263a';
const TRIM = '#1b1c21';
const STRIPE = '#f6f6f2';

const BODY: Section[] = [
  [-2.1, 0.36, 0.86, 0.84, 0.76],
  [-1.4, 0.24, 0.94, 0.95, 0.88],
  [0.8, 0.24, 0.86, 0.93, 0.84],
  [1.65, 0.24, 0.76, 0.93, 0.84],
  [2.2, 0.26, 0.52, 0.8, 0.68],
];
const CABIN: Section[] = [
  [-1.55, 0.85, 0.92, 0.7, 0.7],
  [-0.75, 0.85, 1.33, 0.78, 0.58],
  [0.2, 0.85, 1.33, 0.78, 0.58],
  [0.95, 0.8, 0.85, 0.74, 0.74],
];

const loft = (sections: Section[], colour: string): Part => ({ shape: 'loft', sections, at: [0, 0, 0], colour });
const WING = box([1.85, 0.05, 0.42], [0, 1.2, -2], TRIM);

function tyre(at: Triple): Part {
  const size = { top: WHEEL_RADIUS, bottom: WHEEL_RADIUS, height: 0.34 };
  return { shape: 'cylinder', ...size, sides: 10, onSide: true, at, colour: '#17181b' };
}

/** The middle of each wheel, front ones first. */
export const WHEEL_HUBS: readonly Triple[] = [HALF_WHEELBASE, -HALF_WHEELBASE].flatMap((z) =>
  [-HALF_AXLE, HALF_AXLE].map((x): Triple => [x, WHEEL_RADIUS, z]),
);

/** All of a car but its wheels. */
export function bodyParts(colour: string): Part[] {
  const stripe = BODY.map(([z, , top]): Section => [z, top - 0.02, top + 0.012, 0.17, 0.17]);
  return [
    loft(BODY, colour),
    loft(CABIN, GLASS),
    loft(stripe, STRIPE),
    box([1.2, 0.06, 1.05], [0, 1.35, -0.27], colour),
    box([0.34, 0.07, 1.06], [0, 1.36, -0.27], STRIPE),
    WING,
    box([1.7, 0.2, 0.3], [0, 0.34, -2], TRIM),
    box([1.75, 0.06, 0.45], [0, 0.24, 2.05], TRIM),
    box([0.4, 0.14, 0.04], [0, 0.62, -2.11], STRIPE),
    ...[-1, 1].flatMap((side) => [
      box([0.06, 0.32, 0.2], [side * 0.55, 1.02, -1.95], TRIM),
      box([0.05, 0.22, 0.5], [side * 0.94, 1.22, -2], colour),
      box([0.42, 0.14, 0.05], [side * 0.53, 0.72, -2.11], '#ff2a1f'),
      box([0.36, 0.11, 0.08], [side * 0.48, 0.44, 2.19], '#fff6c9'),
      box([0.2, 0.11, 0.1], [side * 0.93, 0.98, 0.5], colour),
    ]),
  ];
}

/** One wheel about the x axis, with spokes to show it turn. */
export const WHEEL_PARTS: readonly Part[] = [
  tyre([0, 0, 0]),
  box([0.36, 0.52, 0.11], [0, 0, 0], '#d5d9e0'),
  box([0.36, 0.11, 0.52], [0, 0, 0], '#d5d9e0'),
];

/** The outline of a car, for its ghost. */
export const GHOST_PARTS: readonly Part[] = [
  WING,
  loft(BODY, '#ffffff'),
  loft(CABIN, '#5b6b85'),
  ...WHEEL_HUBS.map(tyre),
];
