import { demand } from '../check.js';

/**
 * The share of frames in which two clients disagree on who leads. Each list holds, frame by frame, how far that client
 * shows car A ahead of car B (negative if behind). A lead within `tieBand` is a tie, which contradicts nothing.
 *
 * @example
 * inconsistencyRate([2, 1, 0.1, -1], [2, -1, -0.1, -1], 0.5); // 0.25: only the second frame counts
 */
export function inconsistencyRate(first: ArrayLike<number>, second: ArrayLike<number>, tieBand = 0): number {
  demand(first.length > 0, 'the number of frames to compare', '1 or more', first.length);
  demand(second.length === first.length, "the second terminal's frame count", `${first.length}`, second.length);
  demand(tieBand >= 0, 'the tie band', 'a length, 0 or more', tieBand);
  let disagreements = 0;
  for (let i = 0; i < first.length; i++) {
    demand(Number.isFinite(first[i] + second[i]), `the leads in frame ${i}`, 'finite', [first[i], second[i]]);
    if (Math.min(first[i], second[i]) < -tieBand && Math.max(first[i], second[i]) > tieBand) disagreements++;
  }
  return disagreements / first.length;
}
