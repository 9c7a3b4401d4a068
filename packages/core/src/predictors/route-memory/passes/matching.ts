// Passes are followed from one snapshot to the next, so the memory need only be searched now and then.
import { POSITION, VELOCITY } from '../../../math/hermite.js';
import { copy, distanceSquared, dot, length, load, vec3 } from '../../../math/vector.js';
import type { Kinematics } from '../state/kinematics.js';
import { type Memory, SAMPLE, type Trail, type Wrapping } from '../store/index.js';
import { follow, LEAST_ALIGNMENT, Pass, reachFor } from './pass.js';

export const MOST_PASSES = 6;
/** Under this many seconds ahead the route counts for little, and two passes tell as much as six. */
const SHORT_LEAD = 0.45;
const FEW_PASSES = 2;
/** The seconds between searches, with room for more passes and with none. */
const [SEARCH_EVERY, REVIEW_EVERY] = [0.3, 1.2];
/** Two places on one trail that are closer in time than this, in ms, are the same pass. */
const SAME_PASS_MS = 1500;
/** A pass with this many seconds left lasts through most lag spikes. */
const LONG = 6;
/** An entity is most like itself. */
const OWN_BONUS = 2;

const [wrapped, sample] = [vec3(), vec3()];

const roomFor = (lead: number): number => (lead < SHORT_LEAD ? FEW_PASSES : MOST_PASSES);

/** Keeps the few earlier passes that are most like one entity's own. */
export class PassMatcher {
  readonly #passes: Pass[] = [];
  /** Seconds since the memory was searched. */
  #searchedAgo = Infinity;
  readonly #memory: Memory;
  readonly #self: object;
  readonly #wrapping: Wrapping;

  /** `self` owns the entity's own trails. */
  constructor(memory: Memory, self: object, wrapping: Wrapping) {
    this.#memory = memory;
    this.#self = self;
    this.#wrapping = wrapping;
  }

  /** The passes at the newest snapshot, each with its score. The next call rewrites the array. */
  match(latest: Kinematics, usualSpeed: number, lead: number): Pass[] {
    const passes = this.#passes;
    const room = roomFor(lead);
    let kept = 0;
    for (const pass of passes) {
      if (kept < room && latest.elapsed > 0 && follow(pass, latest, usualSpeed, lead)) passes[kept++] = pass;
    }
    const isLost = kept === 0 && passes.length > 0;
    if (kept < passes.length) passes.length = kept;
    this.#searchedAgo += isLost || latest.elapsed === 0 ? Infinity : latest.elapsed;
    const isDue = this.#searchedAgo >= (kept < room ? SEARCH_EVERY : REVIEW_EVERY);
    if (isDue && latest.speed > 0) this.#search(latest, usualSpeed, lead);
    for (const pass of passes) pass.score = this.#scoreOf(pass);
    return passes;
  }

  #search(latest: Kinematics, usualSpeed: number, lead: number): void {
    const { position, velocity, speed } = latest;
    const memory = this.#memory;
    const wrapping = this.#wrapping;
    const farthest = (reachFor(lead) * Math.max(speed, usualSpeed)) ** 2;
    const room = roomFor(lead);
    let tried = 0;
    this.#searchedAgo = 0;
    memory.index(wrapping);
    wrapping.wrap(copy(wrapped, position));
    memory.grid.near(wrapped, speed, (place) => {
      const trail = memory.trailOf[place];
      const index = memory.sampleOf[place] - trail.cut;
      const { rows } = trail;
      const at = index * SAMPLE;
      const left = (trail.endTime - rows[at]) / 1000;
      // The second half of the tries is for long passes.
      if (left < (tried < room / 2 ? lead : Math.max(lead, LONG))) return true;
      wrapping.unwrap(load(sample, rows, at + POSITION), position);
      if (distanceSquared(sample, position) > farthest) return true;
      if (dot(load(sample, rows, at + VELOCITY), velocity) < LEAST_ALIGNMENT * length(sample) * speed) return true;
      if (this.#holds(trail, rows[at])) return true;
      const pass = new Pass(trail, rows[at], index, trail.owner === this.#self);
      pass.alignWith(position, wrapping);
      if (follow(pass, latest, usualSpeed, lead) && !this.#holds(trail, pass.match)) this.#admit(pass, room);
      return ++tried < room + 1;
    });
  }

  #holds(trail: Trail, time: number): boolean {
    for (const pass of this.#passes) {
      if (pass.trail === trail && Math.abs(pass.match - time) < SAME_PASS_MS) return true;
    }
    return false;
  }

  #admit(pass: Pass, room: number): void {
    const passes = this.#passes;
    if (passes.length < room) {
      passes.push(pass);
      return;
    }
    const priorities = passes.map((held) => this.#priorityOf(held));
    const least = Math.min(...priorities);
    // The margin stops two equal passes from taking turns.
    if (this.#priorityOf(pass) > 1.5 * least) passes[priorities.indexOf(least)] = pass;
  }

  /** The passes of one other driver share one vote, so that nobody can outvote the field. */
  #scoreOf(pass: Pass): number {
    let votes = 1;
    for (const other of this.#passes) if (other !== pass && other.trail.owner === pass.trail.owner) votes++;
    return (pass.isOwn ? OWN_BONUS : 1 / votes) / (1 + pass.mismatch);
  }

  /** In a pack, the newest passes end just ahead, and would not last through a lag spike. */
  #priorityOf(pass: Pass): number {
    return this.#scoreOf(pass) * Math.min(1, pass.left / LONG);
  }
}
