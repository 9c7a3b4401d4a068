import { TruePath, type TrueSample } from '@ghostline/inspector/internal/error';
import { wrapAngle } from '../math.js';
import type { TruthSample } from '../protocol/messages.js';
import { TICK_MS } from '../sim/ticks.js';
import type { TruePose } from './types.js';

/** Samples kept for each car: 20 s of them. */
const KEPT = 400;
/** Samples more than 6 ticks apart have a hole between them. */
const WIDEST_GAP = 6.5 * TICK_MS;

export type CarSample = TrueSample & Pick<TruthSample, 'heading' | 'lap'>;

/** One car's real path, as far as the server has told it. */
export type CarPath = TruePath<CarSample>;

export const createCarPath = (): CarPath => new TruePath(KEPT, WIDEST_GAP);

export function extendPath(path: CarPath, samples: readonly TruthSample[]): void {
  for (const { tick, x, z, heading, lap, resets } of samples) {
    path.add({ time: tick * TICK_MS, position: { x, y: 0, z }, heading, lap, resets });
  }
}

/** Where the car was at `time` or, if the server has yet to tell, where it last was. */
export function truePoseAt(path: CarPath, time: number): TruePose | undefined {
  const exact = path.at(time);
  if (exact) {
    const { position, from, to, share } = exact;
    return {
      position: { ...position },
      heading: wrapAngle(from.heading + wrapAngle(to.heading - from.heading) * share),
      age: 0,
    };
  }
  const { newest } = path;
  if (!newest || newest.time > time) return undefined;
  return { position: { ...newest.position }, heading: newest.heading, age: time - newest.time };
}
