import type { EngineName, NetworkKind, Weights } from '@ghostline/twin';
import { type Progress, splitRecordings, trainEngine } from '@ghostline/twin/train';
import { behaviourLesson, physicsLesson, rulesLesson } from './lessons.js';
import { recordTrainingRace } from './record.js';

export { positionError } from './lessons.js';
export { HELD_OUT, type RaceRecording, recordRace } from './record.js';

export interface RaceTrainingOptions {
  seed: number;
  /** Of the behaviour network: the other two need no history. */
  kind: NetworkKind;
  onProgress(engine: EngineName, progress: Progress): void;
}

const RACES = 200;
const VALIDATION_RACES = 20;

/** Records the bots, and trains the race's three networks on them. */
export async function trainRaceTwin({
  seed,
  kind,
  onProgress,
}: RaceTrainingOptions): Promise<Record<EngineName, Weights>> {
  const races = Array.from({ length: RACES }, (_, i) => recordTrainingRace(seed * RACES + i));
  const last = races.slice(-VALIDATION_RACES).flat();
  const { kept, heldOut } = splitRecordings(races.flat(), {
    races: last.map(({ race }) => race),
    drivers: last.map(({ driver }) => driver),
  });
  const data = { training: kept, validation: heldOut, seed };
  const reporter = (engine: EngineName) => (progress: Progress) => onProgress(engine, progress);
  const small = { ...data, hidden: 24, rounds: 6, examples: 12_000 };
  const large = { ...data, hidden: 64, rounds: 12, examples: 40_000, kind };
  return {
    behaviour: await trainEngine(behaviourLesson, { ...large, onProgress: reporter('behaviour') }),
    physics: await trainEngine(physicsLesson, { ...small, onProgress: reporter('physics') }),
    rules: await trainEngine(rulesLesson, { ...small, onProgress: reporter('rules') }),
  };
}
