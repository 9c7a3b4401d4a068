import { type Course, createRemotes, deadReckoning, linear, type RemotesOptions, razor } from '@ghostline/core';
import type { MatchSubject } from '@ghostline/lab';
import { colyseus, type Step } from '../peers/colyseus.js';
import { geckos } from '../peers/geckos.js';
import { onePeerEach, withVelocities } from './subjects.js';

export interface Conditions {
  /** The buffer that an interpolator needs on this link, in ms. */
  buffer: number;
  course: Course | undefined;
}

/** A library with one choice of its settings. */
export interface Setup {
  name: string;
  create(conditions: Conditions): MatchSubject | RemotesOptions;
}

/** A row of a table. */
export interface Library {
  name: string;
  /** Its set-up for one case. A tuned one may ask for the mean error of any set-up there. */
  choose(errorOf: (setup: Setup) => number): Setup;
  isTuned?: boolean;
}

const STEPS: readonly Step[] = ['straight', 'arc', 'parabola'];
/** Values of `smoothMs`. */
const [DEFAULT_SMOOTHING, SMOOTHINGS] = [50, [15, 50, 150]];

const fixed = (name: string, create: Setup['create']): Library => ({ name, choose: () => ({ name, create }) });

export const reckon = (step: Step, smoothMs: number): Setup => ({
  name: `${step} step, smoothMs ${smoothMs}`,
  create: () => withVelocities(onePeerEach(() => colyseus({ mode: 'reckon', step, smoothMs, plain: true }, 1))),
});

/** Tries each step unsmoothed, then ever more smoothing while that helps. The whole grid would take twice as long. */
export function tuneReckon(errorOf: (setup: Setup) => number): Setup {
  const starts = [
    ...STEPS.map((step) => ({ step, smoothMs: 0 })),
    // These have rows of their own, so they cost nothing more.
    ...(['arc', 'straight'] as const).map((step) => ({ step, smoothMs: DEFAULT_SMOOTHING })),
  ];
  const errorAt = ({ step, smoothMs }: (typeof starts)[number]): number => errorOf(reckon(step, smoothMs));
  let best = starts.reduce((a, b) => (errorAt(b) < errorAt(a) ? b : a));
  for (const smoothMs of SMOOTHINGS.filter((ms) => ms !== best.smoothMs)) {
    if (errorAt({ ...best, smoothMs }) < errorAt(best)) best = { ...best, smoothMs };
    else if (smoothMs > best.smoothMs) break;
  }
  return reckon(best.step, best.smoothMs);
}

const standard = (algorithm: 2 | 5): Library =>
  fixed(`IEEE 1278.1 algorithm ${algorithm}`, () =>
    withVelocities(createRemotes({ predictor: deadReckoning({ algorithm }), convergence: linear() })),
  );

const razorWith = (fade: 'three-way' | 'two-way'): Library =>
  fixed(`Razor, ${fade} fade`, ({ course }) => ({ predictor: razor({ fade }), course }));

const RIVALS: readonly Library[] = [
  { name: 'Colyseus reckon, tuned', choose: tuneReckon, isTuned: true },
  { name: 'Colyseus reckon, arc step', choose: () => reckon('arc', DEFAULT_SMOOTHING) },
  { name: 'Colyseus reckon, straight step', choose: () => reckon('straight', DEFAULT_SMOOTHING) },
  standard(2),
  standard(5),
  fixed('Colyseus lerp', ({ buffer }) =>
    withVelocities(onePeerEach(() => colyseus({ mode: 'lerp', delay: buffer }, 1))),
  ),
  fixed('geckos interpolation', ({ buffer }) => withVelocities(onePeerEach(() => geckos(buffer)))),
];

const DEFAULT = fixed('Ghostline', () => ({}));

/** Ghostline's default comes first in each list. A set-up is scored once for each name. */
export const WITHOUT_COURSE: readonly Library[] = [DEFAULT, ...RIVALS];
export const WITH_COURSE: readonly Library[] = [
  { name: 'Ghostline', choose: () => ({ name: 'Ghostline with a course', create: ({ course }) => ({ course }) }) },
  razorWith('three-way'),
  razorWith('two-way'),
  ...RIVALS,
];
export const IN_MATCHES: readonly Library[] = [
  DEFAULT,
  fixed("Ghostline, delay: 'auto'", () => ({ delay: 'auto' })),
  ...RIVALS,
];
