import { createLayout } from '../../layout.js';
import { Now } from './places.js';

/** Reserves numbers that each tracker keeps from one snapshot to the next. */
export const [kept, createKept] = createLayout();
kept(Now.Size);

/** The numbers of the tracker that is being worked on, at the places that `kept` gave out. */
export const work = new Float64Array(256);

let keptPart: Float64Array | undefined;

export function save(state: Float64Array): void {
  keptPart ??= work.subarray(0, state.length);
  state.set(keptPart);
}
