import { clamp } from '../../math/scalar.js';
import type { Memory } from '../../routes/memory.js';
import type { Fit } from './fit.js';
import type { Guide } from './guide.js';
import { Most, Now } from './places.js';
import { RouteGuide } from './route-guide.js';
import { turnGuide } from './turn-guide.js';
import { work } from './workspace.js';

/** Each lesson moves the common weights by this share of the way, so that no one entity counts for much. */
const UPTAKE = 0.01;

/** Weights fitted at one lead serve for others in the same octave, counted from the shortest lead. */
const bandOfLead = (): number => Math.log2(work[Now.Lead] / 0.05) | 0;

/** What the entities of one route memory have in common. Those with studies fit weights, which those without borrow. */
export class School {
  /** These hold nothing of any one entity. */
  readonly guides: Guide[];
  /** By band of leads, then by guide. */
  readonly #weights: Float32Array[] = [];

  constructor(readonly memory: Memory) {
    this.guides = [turnGuide, new RouteGuide(memory)];
  }

  /** The common weights of the guide at that index, for the lead of the entity in the workspace. */
  weightsOf(index: number, { priors }: Guide): Float32Array {
    const at = bandOfLead() * Most.Guides + index;
    this.#weights[at] ??= priors.slice();
    return this.#weights[at];
  }

  /** Weights that nobody has asked for are not kept up. */
  learnFrom({ weights }: Fit, index: number): void {
    const common = this.#weights[bandOfLead() * Most.Guides + index];
    if (!common) return;
    for (let i = 0; i < common.length; i++) common[i] += clamp(weights[i] - common[i], -1, 1) * UPTAKE;
  }
}

const schools = new WeakMap<Memory, School>();

export function schoolOf(memory: Memory): School {
  const school = schools.get(memory) ?? new School(memory);
  schools.set(memory, school);
  return school;
}
