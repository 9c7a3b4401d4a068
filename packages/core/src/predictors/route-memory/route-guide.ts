import { clamp } from '../../math/scalar.js';
import type { Memory } from '../../routes/memory.js';
import { surprise } from './faith.js';
import { carried } from './forecaster.js';
import { type Guide, SECONDS_TO_LOYALTY } from './guide.js';
import { leftOf, longestLeft, ownerOf } from './pass.js';
import { choosePasses, coastPasses, leastStraying } from './passes.js';
import { Now, Pass } from './places.js';
import { Probe, probe } from './probe.js';
import { replay } from './replay.js';
import { byTerm, gaps, Table, Term, terms } from './terms.js';
import { kept, work } from './workspace.js';

const USUAL_SPEED = Term.Variants + 3;
const PRIORS = byTerm({
  [Term.Velocity]: [0.9, 1, 0.5],
  [Term.Acceleration]: [0.3, 0.25],
  [Term.Trend]: [0.1],
  [Term.Offset]: [0, -0.1, -0.2],
  [Term.Early]: [-0.5, -0.2],
  [Term.Sideways]: [0.6],
  [Term.Inside]: [0.9],
});
/** Its own route is nearly right as it stands, so its weights are held closer to their priors than other guides'. */
const DOUBTS = byTerm(
  { [Term.Velocity]: 0.3, [Term.Acceleration]: 0.4, [Term.Trend]: 0.3, [Term.Chord]: 0.7, [USUAL_SPEED]: 0.1 },
  0.2,
);
const DOUBTS_OF_ANOTHERS = DOUBTS.map((doubt) => 2.5 * doubt);

const LONGEST_HORIZON_MS = 12_000;

const LINE_LIFE = kept();
const FIT = kept();
const FAITH = kept(2);

/** Replays the earlier passes that are most like the entity's own, whoever drove them. */
export class RouteGuide implements Guide {
  readonly name = 'route';
  promise = 0.5;
  loyalty = 0;
  horizon = 0;
  readonly priors = PRIORS;
  doubts = DOUBTS;
  readonly paceLife = 2;
  lineLife = 1.5;

  constructor(readonly memory: Memory) {}

  /** The fit falls as the entity strays from every pass. */
  prepare(): number {
    const hasCoasted = coastPasses(this.memory);
    if (!hasCoasted && !choosePasses(this.memory)) return 0;
    const lead = work[Now.Lead];
    let followedFor = 0;
    for (let at = Now.Passes; at < work[Now.PassesEnd]; at += Pass.Size)
      followedFor = Math.max(followedFor, work[at + Pass.FollowedFor]);
    const remainingMs = work[Now.IsSparing] ? leftOf(Now.Passes) : longestLeft();
    this.horizon = clamp(remainingMs - lead * 1000, 1500, LONGEST_HORIZON_MS);
    this.loyalty = Math.min(1, followedFor / SECONDS_TO_LOYALTY);
    // An entity soon returns to its own line, but keeps its distance from another's, of which it has more to learn.
    const isOwn = ownerOf(this.memory, Now.Passes) === work[Now.Self];
    this.promise = isOwn ? 0.4 : 0.5;
    this.doubts = isOwn ? DOUBTS : DOUBTS_OF_ANOTHERS;
    this.recall();
    if (hasCoasted) return work[FIT];
    this.lineLife = work[LINE_LIFE] = (isOwn ? 1.2 : 3) + Math.sqrt(leastStraying[0]);
    const surprised = surprise(work, FAITH, leastStraying[2], 0.1, work[Now.Elapsed]);
    // The further ahead the forecast, the more time the entity has to come back.
    work[FIT] = 1 / (1 + (leastStraying[0] + leastStraying[1] / 2 + surprised ** 2) / (1.5 * (lead + 0.2)));
    return work[FIT];
  }

  recall(): void {
    this.lineLife = work[LINE_LIFE];
  }

  sample(): void {
    replay(this.memory, Now.Passes, work[Now.IsSparing] ? Now.Passes + Pass.Size : work[Now.PassesEnd] | 0);
  }

  /** A driver who holds the present speed, and one who holds the usual speed. */
  vary(): void {
    const t = probe[Probe.Time];
    for (let at = Term.Variants; at < Table.Size; at++) terms[at] = 0;
    const guided = probe[Probe.Covered] - gaps[Table.GuideSpeed] * carried[0];
    terms[Term.Variants] = work[Now.Speed] * (t - carried[0]) - guided;
    terms[USUAL_SPEED] = work[Now.TypicalSpeed] * (t - carried[0]) - guided;
  }
}
