// Keeps the few earlier passes that are most like an entity's own. They are followed from one snapshot to the next, so
// the memory need only be searched now and then.
import { POSITION, VELOCITY } from '../../math/hermite.js';
import { distanceSquared, dot, length, load, vec3 } from '../../math/vector.js';
import type { Kinematics } from './kinematics.js';
import { follow, LEAST_ALIGNMENT, Pass, reachFor } from './pass.js';
import type { Memory } from './store/memory.js';
import { SAMPLE, type Trail } from './store/trail.js';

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

export class Matches {
  readonly passes: Pass[] = [];
  /** Seconds since the memory was searched. */
  searchedAgo = Infinity;

  /** `self` owns the entity's own trails. */
  constructor(
    readonly memory: Memory,
    readonly self: object,
  ) {}
}

const sample = vec3();

const roomFor = (lead: number): number => (lead < SHORT_LEAD ? FEW_PASSES : MOST_PASSES);

export function matchPasses(matches: Matches, now: Kinematics, usualSpeed: number, lead: number): void {
  const { passes } = matches;
  const room = roomFor(lead);
  let kept = 0;
  for (const pass of passes)
    if (kept < room && now.elapsed > 0 && follow(pass, now, usualSpeed, lead)) passes[kept++] = pass;
  const isLost = kept === 0 && passes.length > 0;
  if (kept < passes.length) passes.length = kept;
  matches.searchedAgo += isLost || now.elapsed === 0 ? Infinity : now.elapsed;
  const isDue = matches.searchedAgo >= (kept < room ? SEARCH_EVERY : REVIEW_EVERY);
  if (isDue && now.speed > 0) search(matches, now, usualSpeed, lead);
  for (const pass of passes) pass.worth = worthOf(pass, passes);
}

/** The passes of one other driver share one vote, so that nobody can outvote the field. */
function worthOf(pass: Pass, passes: Pass[]): number {
  let votes = 1;
  for (const other of passes) if (other !== pass && other.trail.owner === pass.trail.owner) votes++;
  return (pass.isOwn ? OWN_BONUS : 1 / votes) / (1 + pass.mismatch);
}

/** What it is worth to keep a pass. In a pack the newest end just ahead, and would not last through a lag spike. */
const meritOf = (pass: Pass, passes: Pass[]): number => worthOf(pass, passes) * Math.min(1, pass.left / LONG);

function search(matches: Matches, now: Kinematics, usualSpeed: number, lead: number): void {
  const { memory, passes, self } = matches;
  const farthest = (reachFor(lead) * Math.max(now.speed, usualSpeed)) ** 2;
  const room = roomFor(lead);
  let tried = 0;
  matches.searchedAgo = 0;
  memory.grid.near(now.position, now.speed, (place) => {
    const trail = memory.trailOf[place];
    const index = memory.sampleOf[place] - trail.cut;
    const { rows } = trail;
    const at = index * SAMPLE;
    const left = (trail.endTime - rows[at]) / 1000;
    // The second half of the tries is for long passes.
    if (left < (tried < room / 2 ? lead : Math.max(lead, LONG))) return true;
    if (distanceSquared(load(sample, rows, at + POSITION), now.position) > farthest) return true;
    if (dot(load(sample, rows, at + VELOCITY), now.velocity) < LEAST_ALIGNMENT * length(sample) * now.speed)
      return true;
    if (isHeld(passes, trail, rows[at])) return true;
    const pass = new Pass(trail, rows[at], index, trail.owner === self);
    if (follow(pass, now, usualSpeed, lead) && !isHeld(passes, trail, pass.match)) admit(passes, pass, room);
    return ++tried < room + 1;
  });
}

function isHeld(passes: Pass[], trail: Trail, time: number): boolean {
  for (const pass of passes) if (pass.trail === trail && Math.abs(pass.match - time) < SAME_PASS_MS) return true;
  return false;
}

function admit(passes: Pass[], pass: Pass, room: number): void {
  if (passes.length < room) {
    passes.push(pass);
    return;
  }
  const merits = passes.map((held) => meritOf(held, passes));
  const least = Math.min(...merits);
  // The margin stops two passes of equal merit from taking turns.
  if (meritOf(pass, passes) > 1.5 * least) passes[merits.indexOf(least)] = pass;
}
