import { type Course, deadReckoning, linear, type RemotesOptions, razor, type Vec3 } from '@ghostline/core';
import type { Subject } from '@ghostline/lab';
import type { Sample } from '../drives.js';
import { colyseus } from '../peers/colyseus.js';
import { geckos } from '../peers/geckos.js';
import type { Peer } from '../peers/peer.js';

export interface Setting {
  /** The buffer that an interpolator needs on this link, in ms. */
  delay: number;
  course: Course | undefined;
}

export interface Contender {
  name: string;
  create(setting: Setting): Subject<Sample> | RemotesOptions;
}

function asSubject<Packet>(peer: Peer<Packet>): Subject<Sample> {
  const out = new Float64Array(3);
  return {
    // Packed on arrival, so that a lost message never breaks a chain of patches.
    receive: (sample: Sample, now: number): void => peer.receive(peer.pack([sample]), now),
    frame(now: number): Vec3 {
      peer.draw(now, out);
      return { x: out[0], y: out[1], z: out[2] };
    },
  };
}

const reckon = (step: 'straight' | 'arc'): Contender => ({
  name: `Colyseus reckon, ${step} step`,
  create: () => asSubject(colyseus({ mode: 'reckon', step, plain: true }, 1)),
});

const standard = (algorithm: 2 | 5): Contender => ({
  name: `IEEE 1278.1 algorithm ${algorithm}`,
  create: () => ({ predictor: deadReckoning({ algorithm }), convergence: linear() }),
});

const razorWith = (fade: 'three-way' | 'two-way'): Contender => ({
  name: `Razor, ${fade} fade`,
  create: ({ course }) => ({ predictor: razor({ fade }), course }),
});

const RIVALS: readonly Contender[] = [
  reckon('arc'),
  reckon('straight'),
  standard(2),
  standard(5),
  { name: 'Colyseus lerp', create: ({ delay }) => asSubject(colyseus({ mode: 'lerp', delay }, 1)) },
  { name: 'geckos interpolation', create: ({ delay }) => asSubject(geckos(delay)) },
];

/** Ghostline's default comes first in both lists. */
export const WITHOUT_COURSE: readonly Contender[] = [{ name: 'Ghostline', create: () => ({}) }, ...RIVALS];
export const WITH_COURSE: readonly Contender[] = [
  { name: 'Ghostline', create: ({ course }) => ({ course }) },
  razorWith('three-way'),
  razorWith('two-way'),
  ...RIVALS,
];
