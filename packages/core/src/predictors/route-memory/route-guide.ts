import { motion, POSITION, ROW, VELOCITY as ROW_VELOCITY } from '../../math/hermite.js';
import { clamp, smoothstep } from '../../math/scalar.js';
import {
  distance,
  distanceSquared,
  dot,
  length,
  lerp,
  load,
  normalize,
  scale,
  subtract,
  type Vec3,
  vec3,
} from '../../math/vector.js';
import type { Memory } from '../../routes/memory.js';
import type { Motion } from '../predictor.js';
import { Faith } from './faith.js';
import { type Guide, SECONDS_TO_LOYALTY } from './guide.js';
import { LEAST_ALIGNMENT, Pass, reachFor } from './pass.js';
import type { Present } from './present.js';
import { ACCELERATION, byTerm, CHORD, EARLY, FIRST_VARIANT, INSIDE, LATE, OFFSET, TREND, VELOCITY } from './terms.js';

const [USUAL_SPEED, PRESENT_TURN] = [FIRST_VARIANT + 1, FIRST_VARIANT + 2];
const PRIORS = [
  byTerm({ [VELOCITY]: 0.9, [ACCELERATION]: 0.3, [TREND]: 0.1, [EARLY]: -0.5, [LATE]: 0.6, [INSIDE]: 0.9 }),
  byTerm({ [VELOCITY]: 1, [ACCELERATION]: 0.25, [OFFSET]: -0.1, [EARLY]: -0.2, [PRESENT_TURN]: 0.1 }),
  byTerm({ [VELOCITY]: 0.5, [OFFSET]: -0.2 }),
];
/** Its own route is nearly right as it stands, so its weights are held closer to their priors than other guides'. */
const DOUBTS = byTerm({ [VELOCITY]: 0.3, [ACCELERATION]: 0.4, [TREND]: 0.3, [CHORD]: 0.7, [USUAL_SPEED]: 0.1 }, 0.2);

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
const FORK_SPREAD = 0.5;
/** A pass that gets less than this share as far as the best one holds a crash. */
const CRASH_SHARE = 0.6;
/** An entity soon returns to its own line, but keeps its distance from another's, of which it has more to learn. */
const OWN = { promise: 0.4, lineLife: 1.2, doubts: DOUBTS };
const ANOTHERS = { promise: 0.5, lineLife: 3, doubts: DOUBTS.map((doubt) => 2.5 * doubt) };
/** The seconds for which the entity's present turn is a rival to the route. */
const TURN_LIFE = 0.7;
const LONGEST_HORIZON_MS = 12_000;

const samples = Array.from({ length: MOST_PASSES }, motion);
const scratch = vec3();
const ahead = motion();

/** Replays the earlier passes that are most like the entity's own, whoever drove them. */
export class RouteGuide implements Guide {
  readonly name = 'route';
  promise = OWN.promise;
  readonly priors = PRIORS;
  doubts = OWN.doubts;
  readonly paceLife = 2;
  lineLife = OWN.lineLife;
  horizon = 0;
  loyalty = 0;
  /** The number of passes being followed. */
  count = 0;
  /** The first `count` are in use, with the most representative first. The rest are spare. */
  private readonly passes: Pass[] = [];
  private searchedAt = -Infinity;
  private tried = 0;
  private speed = 0;
  /** The distance from the snapshot to the latest sample. */
  private covered = 0;
  private readonly faith = new Faith(0.1);
  private present!: Present;

  constructor(
    private readonly memory: Memory,
    /** The owner of the entity's own trails. */
    private readonly self: object,
    private readonly reckoning: Guide,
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
    return this.judgeFit(present);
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
      this.covered = i === 0 ? pass.covered : this.covered + (pass.covered - this.covered) * share;
      lerp(out.position, i === 0 ? samples[0].position : out.position, samples[i].position, share);
      lerp(out.velocity, i === 0 ? samples[0].velocity : out.velocity, samples[i].velocity, share);
    }
  }

  /** A driver who holds the present speed, one who holds the usual speed, and one who holds the present turn. */
  vary(t: number, { position, velocity }: Motion, [steady, usual, curve]: readonly Vec3[]): void {
    const { covered } = this;
    normalize(scratch, velocity);
    scale(steady, scratch, this.speed * t - covered);
    scale(usual, scratch, this.present.typicalSpeed * t - covered);
    this.reckoning.sample(t, ahead);
    scale(curve, subtract(curve, ahead.position, position), Math.exp(-t / TURN_LIFE));
  }

  /** Falls as the entity strays from every pass. */
  private judgeFit({ lead, elapsed }: Present): number {
    let [away, askew, mismatch, followedFor] = [Infinity, Infinity, Infinity, 0];
    for (let i = 0; i < this.count; i++) {
      followedFor = Math.max(followedFor, this.passes[i].followedFor);
      away = Math.min(away, this.passes[i].away);
      askew = Math.min(askew, this.passes[i].askew);
      mismatch = Math.min(mismatch, this.passes[i].latestMismatch);
    }
    const { promise, lineLife, doubts } = this.passes[0].trail.owner === this.self ? OWN : ANOTHERS;
    this.loyalty = Math.min(1, followedFor / SECONDS_TO_LOYALTY);
    this.promise = promise;
    this.doubts = doubts;
    this.lineLife = lineLife + away;
    const surprise = this.faith.surprise(mismatch, elapsed);
    // The further ahead the forecast, the more time the entity has to come back.
    return 1 / (1 + (away ** 2 + askew / 2 + surprise ** 2) / (1.5 * (lead + 0.2)));
  }

  private follow(pass: Pass, elapsed: number): boolean {
    const isOwn = pass.trail.owner === this.self;
    if (!pass.follow(this.present, elapsed, isOwn) || pass.remaining < this.present.lead + ENDING) return false;
    // An entity is most like itself, and most like its latest laps.
    const kinship = isOwn ? OWN_PASS_BONUS * Math.sqrt(60_000 / Math.max(5000, this.present.time - pass.time)) : 1;
    pass.weight = kinship / (1 + pass.mismatch) ** 1.5;
    return true;
  }

  private readonly consider = (slot: number): void => {
    const { memory, present, passes } = this;
    const trail = memory.trailOf[slot];
    const time = memory.rows[slot * ROW];
    if (this.tried >= MOST_TRIED || trail.endTime - time < (present.lead + ENDING) * 1000) return;
    if (this.holds(trail, time)) return;
    load(scratch, memory.rows, slot * ROW + ROW_VELOCITY);
    if (dot(scratch, present.direction) <= LEAST_ALIGNMENT * length(scratch)) return;
    const reach = reachFor(present.lead) * Math.max(present.speed, present.typicalSpeed);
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
    if (pass.mismatch * 1.5 + 0.5 < passes[worst].mismatch) this.swap(worst, this.count);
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
    let most = 0;
    for (let i = 0; i < count; i++) most = Math.max(most, passes[i].covered);
    for (let i = 0; i < count; i++)
      passes[i].weight *= clamp(passes[i].covered / most / CRASH_SHARE || 0, 0.01, 1) ** 6;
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
