// Trackers take turns in one workspace, so that no function need be told whose numbers it works on.
import { Now, Piece } from './places.js';

const numbers = new Float64Array(Now.Size);
let first: number = Now.Time;

/** The numbers of the tracker whose turn it is. */
export const work = numbers;

/** Reserves numbers for one file's use, which each tracker keeps from turn to turn. They lie below the shared ones. */
export function kept(size = 1, initial = 0): number {
  first -= size;
  numbers.fill(initial, first, first + size);
  return first;
}

const fresh: number[] = [];

/** A tracker's own array: its piece of trajectory, then the workspace up to `end`. */
export function createKept(end: number): number[] {
  // Until the first turn, the workspace holds the initial values. Pushed one by one, they make an array of doubles.
  for (let i = first - Piece.Size + fresh.length; i < Now.KeptEnd; i++) fresh.push(i < first ? 0 : numbers[i]);
  return fresh.slice(0, Piece.Size + end - first);
}

export function open(state: number[]): void {
  const shift = first - Piece.Size;
  for (let i: number = Piece.Size; i < state.length; i++) numbers[i + shift] = state[i];
}

export function close(state: number[]): void {
  const shift = first - Piece.Size;
  for (let i: number = Piece.Size; i < state.length; i++) state[i] = numbers[i + shift];
}

/** The same array if it reaches to `end`, and else a fresh one that does. */
export const resized = (state: number[], end: number): number[] =>
  state.length === Piece.Size + end - first ? state : createKept(end);
