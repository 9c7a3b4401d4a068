import type { Memory } from '../../routes/memory.js';
import type { Fit } from './fit.js';
import type { Guide } from './guide.js';
import { Now } from './places.js';
import { RouteGuide } from './route-guide.js';
import { turnGuide } from './turn-guide.js';
import { work } from './workspace.js';

/** Each lesson moves the common weights by this share of the way, so that no one entity counts for much. */
const UPTAKE = 0.01;
/** Weights fitted at one lead serve for those within about this factor. */
const LEAD_BAND = 2;

/** What the entities of one route memory have in common. Those with studies fit weights, which those without borrow. */
export class School {
  /** These hold nothing of any one entity. */
  readonly guides: Guide[];
  /** By band of leads, then by guide. */
  readonly #weights: Float32Array[][] = [];

  constructor(readonly memory: Memory) {
    this.guides = [turnGuide, new RouteGuide(memory)];
  }

  /** The common weights of the guide at that index, for the lead of the entity in the workspace. */
  weightsOf(index: number, { priors }: Guide): Float32Array {
    const band = Math.max(0, Math.round(Math.log(work[Now.Lead] / 0.07) / Math.log(LEAD_BAND))) | 0;
    this.#weights[band] ??= [];
    this.#weights[band][index] ??= priors.slice();
    return this.#weights[band][index];
  }

  learnFrom({ weights }: Fit, index: number, guide: Guide): void {
    const common = this.weightsOf(index, guide);
    for (let i = 0; i < common.length; i++) common[i] += Math.max(-1, Math.min(weights[i] - common[i], 1)) * UPTAKE;
  }
}

const schools = new WeakMap<Memory, School>();

export function schoolOf(memory: Memory): School {
  const school = schools.get(memory) ?? new School(memory);
  schools.set(memory, school);
  return school;
}
