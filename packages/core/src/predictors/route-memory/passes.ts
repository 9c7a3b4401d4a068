// Finds and keeps the earlier passes that are most like the entity's own.

import { type Memory, Sample } from '../../routes/memory.js';
import {
  begin,
  copyPass,
  follow,
  LEAST_ALIGNMENT,
  LONG_MS,
  leftOf,
  longestLeft,
  reach,
  straying,
  votesOf,
} from './pass.js';
import { Now, Pass } from './places.js';
import { direction, isLeadShort, position } from './present.js';
import { ENDING } from './replay.js';
import { weighPasses } from './weighing.js';
import { kept, work } from './workspace.js';

/** Passes are followed from one snapshot to the next, so new ones need be looked for only this often, in ms. */
const SEARCH_EVERY_MS = 350;
const SHORT_SEARCH_EVERY_MS = 950;
const MOST_TRIED = 6;
/** Two places on one trail that are closer in time than this, in ms, are the same pass. */
const SAME_PASS_MS = 1500;

/** In seconds. */
const LONGEST_COAST = 0.25;

/** The memory's count of samples written, when the passes were last matched. */
const WRITTEN = kept();
const COASTED = kept();
const SEARCHED_AT = kept(1, -Infinity);

/** The least `straying` of any pass. */
export const leastStraying = new Float64Array(3);

function countStraying(): void {
  for (let i = 0; i < 3; i++) if (straying[i] < leastStraying[i]) leastStraying[i] = straying[i];
}

/** To spare effort, passes run on at their pace between matches. Returns whether they have. */
export function coastPasses(memory: Memory): boolean {
  const elapsed = work[Now.Elapsed];
  const end = work[Now.PassesEnd];
  const mayCoast =
    work[Now.IsSparing] && end === Now.FewPassesEnd && dropOverwritten(memory) && work[Now.PassesEnd] === end;
  work[COASTED] = mayCoast && work[COASTED] + elapsed < LONGEST_COAST ? work[COASTED] + elapsed : 0;
  if (work[COASTED] === 0) return false;
  for (let at: number = Now.Passes; at < end; at += Pass.Size) {
    work[at + Pass.Match] += elapsed * 1000 * work[at + Pass.Pace];
    work[at + Pass.Start] += elapsed * work[Now.Speed];
    work[at + Pass.FollowedFor] += elapsed;
  }
  return true;
}

/** Returns whether there is any pass to follow. */
export function choosePasses(memory: Memory): boolean {
  const limit = work[Now.PassLimit] | 0;
  let end: number = Math.max(Now.Passes, work[Now.PassesEnd] | 0);
  leastStraying[0] = leastStraying[1] = leastStraying[2] = Infinity;
  for (let at = end - Pass.Size; at >= Now.Passes; at -= Pass.Size) {
    if (at < limit && follow(memory, at)) countStraying();
    else {
      end -= Pass.Size;
      copyPass(at, end);
    }
  }
  work[Now.PassesEnd] = end;
  const wait = isLeadShort() && end === limit ? SHORT_SEARCH_EVERY_MS : SEARCH_EVERY_MS;
  if (end === Now.Passes || Math.abs(work[Now.Time] - work[SEARCHED_AT]) >= wait) search(memory, limit);
  if (work[Now.PassesEnd] > Now.Passes + Pass.Size) weighPasses(memory);
  work[WRITTEN] = memory.written;
  return work[Now.PassesEnd] > Now.Passes;
}

/** Lets go of passes that the memory has written over since they were matched. Returns false if it had no others. */
export function dropOverwritten(memory: Memory): boolean {
  const end = work[Now.PassesEnd] | 0;
  let intact: number = Now.Passes;
  for (let at = intact; at < end; at += Pass.Size) {
    if (memory.ageOf(work[at + Pass.Slot] | 0) < memory.written - work[WRITTEN]) continue;
    copyPass(intact, at);
    intact += Pass.Size;
  }
  work[Now.PassesEnd] = intact;
  return intact > Now.Passes || end <= Now.Passes;
}

function search(memory: Memory, limit: number): void {
  const { samples, trailOf } = memory;
  const farthest = (reach() * Math.max(work[Now.Speed], work[Now.TypicalSpeed])) ** 2;
  let tried = 0;
  let longest = longestLeft();
  work[SEARCHED_AT] = work[Now.Time];
  memory.grid.near(position, work[Now.Speed], (slot) => {
    const at = slot * Sample.Size;
    const x = samples[at + 4];
    const y = samples[at + 5];
    const z = samples[at + 6];
    const isPromising =
      trailOf[slot].endTime - samples[at] >= (work[Now.Lead] + ENDING) * 1000 &&
      x * direction.x + y * direction.y + z * direction.z > LEAST_ALIGNMENT * Math.sqrt(x * x + y * y + z * z) &&
      (samples[at + 1] - position.x) ** 2 + (samples[at + 2] - position.y) ** 2 + (samples[at + 3] - position.z) ** 2 <=
        farthest;
    if (!isPromising) return true;
    begin(memory, Now.SparePass, slot);
    const goesFurther = longest < LONG_MS && trailOf[slot].endTime - samples[at] > 1.5 * longest;
    if (isHeld() || (work[Now.PassesEnd] === limit && !goesFurther && votesOf(memory, Now.SparePass) > 0)) return true;
    if (tried >= MOST_TRIED && !goesFurther) return true;
    if (follow(memory, Now.SparePass) && !isHeld()) admit(memory, limit, goesFurther);
    longest = longestLeft();
    // In a pack the newest passes end just ahead, so it looks on for one that would last through a stall.
    return ++tried < (longest < LONG_MS ? 2 * MOST_TRIED : MOST_TRIED);
  });
}

function isHeld(): boolean {
  for (let at = Now.Passes; at < work[Now.PassesEnd]; at += Pass.Size) {
    const isNear = Math.abs(work[at + Pass.Match] - work[Now.SparePass + Pass.Match]) < SAME_PASS_MS;
    if (isNear && work[at + Pass.TrailId] === work[Now.SparePass + Pass.TrailId]) return true;
  }
  return false;
}

function countLong(): number {
  let count = 0;
  for (let at: number = Now.Passes; at < work[Now.PassesEnd]; at += Pass.Size) if (leftOf(at) >= LONG_MS) count++;
  return count;
}

function admit(memory: Memory, limit: number, goesFurther: boolean): void {
  let place = work[Now.PassesEnd] | 0;
  if (place < limit) work[Now.PassesEnd] += Pass.Size;
  else {
    let least = Infinity;
    const longest = longestLeft();
    for (let at = Now.Passes; at < limit; at += Pass.Size) {
      // The longest stays, unless another too would last through a stall.
      if (leftOf(at) === longest && countLong() < 2) continue;
      const worth = votesOf(memory, at) > 1 ? -work[at + Pass.Mismatch] : work[at + Pass.Weight];
      if (worth < least) {
        least = worth;
        place = at;
      }
    }
    // The margin stops two passes of equal merit from taking turns.
    if (
      place === limit ||
      (least > 0 && !goesFurther && work[Now.SparePass + Pass.Mismatch] * 1.5 + 0.5 >= work[place + Pass.Mismatch])
    )
      return;
  }
  copyPass(place, Now.SparePass);
  countStraying();
}
