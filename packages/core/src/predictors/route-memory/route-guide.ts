import { motion, POSITION, ROW, VELOCITY } from '../../math/hermite.js';
import { clamp, smoothstep } from '../../math/scalar.js';
import { distance, distanceSquared, dot, length, lerp, load, vec3 } from '../../math/vector.js';
import type { Memory } from '../../routes/memory.js';
import type { Motion } from '../predictor.js';
import type { Guide } from './guide.js';
import { FURTHEST, LEAST_ALIGNMENT, Pass } from './pass.js';
import type { Present } from './present.js';

const MOST_PASSES = 6;
/** Passes are followed from one snapshot to the next, so new ones need be looked for only this often, in ms. */
const SEARCH_EVERY_MS = 350;
const MOST_TRIED = 6;
/** Two places on one trail that are closer in time than this, in ms, are the same pass. */
const SAME_PASS_MS = 1500;
/** A pass must outlast the lead by this many seconds, and fades out over them as it ends. */
const ENDING = 0.4;
const OWN_PASS_BONUS = 2;
/** Passes that end up further apart than this share of the way travelled took different roads, and are not averaged. */
const FORK_SPREAD = 0.12;
const LONGEST_HORIZON_MS = 12_000;

const samples = Array.from({ length: MOST_PASSES }, motion);
const scratch = vec3();

/** Replays the earlier passes that are most like the entity's own, whoever drove them. */
export class RouteGuide implements Guide {
  readonly name = 'route';
  readonly promise = 0.4;
  readonly paceLife = 2;
  readonly lineLife = 1.5;
  horizon = 0;
  /** The first `count` are in use, with the most representative first. The rest are spare. */
  private readonly passes: Pass[] = [];
  private count = 0;
  private searchedAt = -Infinity;
  private tried = 0;
  private speed = 0;
  private usualMismatch = 1;
  private present!: Present;

  constructor(
    private readonly memory: Memory,
    /** The owner of the entity's own trails. */
    private readonly self: object,
  ) {}

  prepare(present: Present): number {
    const { passes } = this;
    this.present = present;
    this.speed = present.speed;
    if (present.elapsed === 0) this.count = 0;
    for (let i = this.count - 1; i >= 0; i--) if (!this.follow(passes[i], present.elapsed)) this.swap(i, --this.count);
    if (this.count === 0 || Math.abs(present.time - this.searchedAt) >= SEARCH_EVERY_MS) {
      this.searchedAt = present.time;
      this.tried = 0;
      this.memory.grid.near(present.position, present.speed, this.consider);
    }
    if (this.count === 0) return 0;

    this.chooseRepresentative(present.lead);
    this.horizon = clamp((passes[0].remaining - present.lead) * 1000, 1500, LONGEST_HORIZON_MS);
    let least = Infinity;
    for (let i = 0; i < this.count; i++) least = Math.min(least, passes[i].latestMismatch);
    this.usualMismatch += (least - this.usualMismatch) * 0.02;
    return 1 / Math.sqrt(1 + least / (30 * (1 + 0 * this.usualMismatch)));
  }

  sample(t: number, out: Motion): void {
    const spread = (FORK_SPREAD * this.speed * (Math.max(0, t) + 1)) ** 2;
    let total = 0;
    for (let i = 0; i < this.count; i++) {
      const pass = this.passes[i];
      pass.sample(t, samples[i]);
      const apart = distanceSquared(samples[i].position, samples[0].position) / spread;
      const weight = (pass.weight * (smoothstep((pass.remaining - t) / ENDING) + 1e-6)) / (1 + apart * apart);
      total += weight;
      const share = i === 0 ? 1 : weight / total;
      lerp(out.position, i === 0 ? samples[0].position : out.position, samples[i].position, share);
      lerp(out.velocity, i === 0 ? samples[0].velocity : out.velocity, samples[i].velocity, share);
    }
  }

  private follow(pass: Pass, elapsed: number): boolean {
    const isOwn = pass.trail.owner === this.self;
    if (!pass.follow(this.present, elapsed, isOwn) || pass.remaining < this.present.lead + ENDING) return false;
    pass.weight = (isOwn ? OWN_PASS_BONUS : 1) / (1 + pass.mismatch) ** 1;
    return true;
  }

  private readonly consider = (slot: number): void => {
    const { memory, present, passes } = this;
    const trail = memory.trailOf[slot];
    const time = memory.rows[slot * ROW];
    if (this.tried >= MOST_TRIED || trail.endTime - time < (present.lead + ENDING) * 1000) return;
    if (this.holds(trail, time)) return;
    load(scratch, memory.rows, slot * ROW + VELOCITY);
    if (dot(scratch, present.direction) <= LEAST_ALIGNMENT * length(scratch)) return;
    const reach = FURTHEST * Math.max(present.speed, present.typicalSpeed);
    if (distance(load(scratch, memory.rows, slot * ROW + POSITION), present.position) > reach) return;

    this.tried++;
    passes[this.count] ??= new Pass(memory);
    const pass = passes[this.count];
    pass.begin(slot);
    if (!this.follow(pass, 0) || this.holds(trail, pass.time)) return;
    if (this.count < MOST_PASSES) {
      this.count++;
      return;
    }
    let worst = 0;
    for (let i = 1; i < this.count; i++) if (passes[i].weight < passes[worst].weight) worst = i;
    // The margin stops two passes of equal merit from taking turns.
    if (pass.weight > 1.5 * passes[worst].weight) this.swap(worst, this.count);
  };

  private holds(trail: object, time: number): boolean {
    for (let i = 0; i < this.count; i++) {
      if (this.passes[i].trail === trail && Math.abs(this.passes[i].time - time) < SAME_PASS_MS) return true;
    }
    return false;
  }

  /** Puts first the pass that ends up nearest to the others, so that a fork is taken one way and a crash is ignored. */
  private chooseRepresentative(lead: number): void {
    const { passes, count } = this;
    for (let i = 0; i < count; i++) passes[i].sample(lead, samples[i]);
    let [best, least] = [0, Infinity];
    for (let i = 0; i < count; i++) {
      let cost = 0;
      for (let j = 0; j < count; j++) cost += passes[j].weight * distance(samples[i].position, samples[j].position);
      if (cost < least) [best, least] = [i, cost * (i === 0 ? 0.9 : 1)];
    }
    this.swap(0, best);
  }

  private swap(i: number, j: number): void {
    [this.passes[i], this.passes[j]] = [this.passes[j], this.passes[i]];
  }
}
