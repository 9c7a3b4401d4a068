import { isObject } from '../../check.js';
import { turnBetween } from '../../math/quaternion.js';
import { distance, length, type Vec3, vec3 } from '../../math/vector.js';
import { own, readBody } from './state.js';
import type { BodyState, Divergence } from './types.js';

/** A velocity is judged by where it leads in this many seconds. */
const LOOK_AHEAD = 0.1;

type Bodies = Readonly<Record<string, BodyState>>;
export type Difference = Omit<Divergence, 'tick' | 'agreedTick'>;

/** Whether two pieces of plain data are the same, in whatever order their fields come. */
export function isSame(a: unknown, b: unknown, levels = 8): boolean {
  if (!isObject(a) || !isObject(b) || levels === 0) return (a ?? undefined) === (b ?? undefined);
  if (a instanceof Set || a instanceof Map)
    return a.constructor === b.constructor && isSame([...a], [...(b as unknown as Iterable<unknown>)], levels - 1);
  return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key], levels - 1));
}

function gapsBetween(
  predicted: BodyState | undefined,
  actual: BodyState | undefined,
  up: Vec3,
): [Divergence['field'], number][] {
  const [a, b] = [readBody(predicted, up), readBody(actual, up)];
  if (!a || !b) return [['existence', Infinity]];
  const valueGaps = Object.keys({ ...predicted?.values, ...actual?.values }).map((name) =>
    Math.abs((own(actual?.values, name) ?? -Infinity) - (own(predicted?.values, name) ?? Infinity)),
  );
  return [
    ['position', distance(a.position, b.position)],
    ['rotation', length(turnBetween(vec3(), a.rotation, b.rotation))],
    ['velocity', LOOK_AHEAD * distance(a.velocity, b.velocity)],
    ['angularVelocity', LOOK_AHEAD * distance(a.angularVelocity, b.angularVelocity)],
    ['values', Math.max(0, ...valueGaps)],
    ['data', isSame(predicted?.data, actual?.data) ? 0 : Infinity],
  ];
}

/** Of the bodies with these ids, the one that differs most, if that is by more than the tolerance. */
export function largestDifference(
  ids: Iterable<string>,
  [predictedBodies, actualBodies]: [predicted: Bodies, actual: Bodies],
  tolerance: number,
  up: Vec3,
): Difference | undefined {
  let largest = tolerance;
  let difference: Difference | undefined;
  for (const id of ids) {
    const [predicted, actual] = [own(predictedBodies, id), own(actualBodies, id)];
    for (const [field, gap] of predicted || actual ? gapsBetween(predicted, actual, up) : []) {
      if (gap <= largest) continue;
      largest = gap;
      difference = { id, field, predicted, actual };
    }
  }
  return difference;
}
