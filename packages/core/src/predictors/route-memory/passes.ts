// Finds and keeps the earlier passes that are most like the entity's own.

import { type Memory, Sample } from '../../routes/memory.js';
import { begin, copyPass, follow, LEAST_ALIGNMENT, reach, straying, votesOf } from './pass.js';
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

const COASTED = kept();
const SEARCHED_AT = kept(1, -Infinity);

/** The least `straying` of any pass. */
export const leastStraying = new Float64Array(3);

function countStraying(): void {
  for (let i = 0; i < 3; i++) if (straying[i] < leastStraying[i]) leastStraying[i] = straying[i];
}

/** To spare effort, passes run on at their pace between matches. Returns whether they have. */
export function coastPasses(): boolean {
  const elapsed = work[Now.Elapsed];
  const end = work[Now.PassesEnd];
  const mayCoast = work[Now.IsSparing] && elapsed > 0 && end === Now.FewPassesEnd;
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
  let end: number = work[Now.Elapsed] === 0 ? Now.Passes : Math.max(Now.Passes, work[Now.PassesEnd] | 0);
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
  return work[Now.PassesEnd] > Now.Passes;
}

function search(memory: Memory, limit: number): void {
  const { samples, trailOf } = memory;
  const farthest = (reach() * Math.max(work[Now.Speed], work[Now.TypicalSpeed])) ** 2;
  let tried = 0;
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
    if (isHeld() || (work[Now.PassesEnd] === limit && votesOf(memory, Now.SparePass) > 0)) return true;
    if (follow(memory, Now.SparePass) && !isHeld()) admit(memory, limit);
    return ++tried < MOST_TRIED;
  });
}

function isHeld(): boolean {
  for (let at = Now.Passes; at < work[Now.PassesEnd]; at += Pass.Size) {
    const isNear = Math.abs(work[at + Pass.Match] - work[Now.SparePass + Pass.Match]) < SAME_PASS_MS;
    if (isNear && work[at + Pass.TrailId] === work[Now.SparePass + Pass.TrailId]) return true;
  }
  return false;
}

function admit(memory: Memory, limit: number): void {
  let place = work[Now.PassesEnd] | 0;
  if (place < limit) work[Now.PassesEnd] += Pass.Size;
  else {
    let least = Infinity;
    for (let at = Now.Passes; at < limit; at += Pass.Size) {
      const worth = votesOf(memory, at) > 1 ? -work[at + Pass.Mismatch] : work[at + Pass.Weight];
      if (worth < least) {
        least = worth;
        place = at;
      }
    }
    // The margin stops two passes of equal merit from taking turns.
    if (
      place === limit ||
      (least > 0 && work[Now.SparePass + Pass.Mismatch] * 1.5 + 0.5 >= work[place + Pass.Mismatch])
    )
      return;
  }
  copyPass(place, Now.SparePass);
  countStraying();
}
