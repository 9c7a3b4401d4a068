import { demand } from '../check.js';

/** One player's states at consecutive ticks of one race. Begin a new recording after a respawn or any other jump. */
export interface Recording<State, World> {
  /** Any name for the race or match, by which recordings are split. */
  race: string;
  /** Any name for the player, by which recordings are split. */
  driver: string;
  /** What the engines are given as `world`, such as the track. */
  world: World;
  /** The tick of the first state. Default: 0. */
  firstTick?: number;
  /** One for each tick. */
  states: readonly State[];
}

/** What `splitRecordings` keeps out of training. It needs one list, or both. */
export interface HoldOut {
  /** Names, as in a recording's `race`. */
  races?: readonly string[];
  /** Names, as in a recording's `driver`. */
  drivers?: readonly string[];
}

/**
 * Splits recordings so that the two parts share none of the named races and drivers. Given both lists, `heldOut` has
 * the named drivers in the named races, and a recording that is in only one list goes into neither part.
 *
 * @example
 * const { kept, heldOut } = splitRecordings(recordings, { races: ['final'], drivers: ['ann'] });
 */
export function splitRecordings<R extends Recording<unknown, unknown>>(
  recordings: readonly R[],
  { races, drivers }: HoldOut,
): {
  /** To train on. */
  kept: R[];
  /** To validate or test on. */
  heldOut: R[];
} {
  const kept = recordings.filter(({ race, driver }) => !races?.includes(race) && !drivers?.includes(driver));
  const heldOut = recordings.filter(
    ({ race, driver }) => (races?.includes(race) ?? true) && (drivers?.includes(driver) ?? true),
  );
  demand(Boolean(races ?? drivers), 'the hold-out', 'a list of races, of drivers, or both', undefined);
  demand(heldOut.length > 0, 'the number of recordings held out', 'above 0', 0);
  demand(kept.length > 0, 'the number of recordings kept', 'above 0', 0);
  return { kept, heldOut };
}

/** Validation that shares a race or a driver with training would favour a network that knows them by heart. */
export function demandSeparate<R extends Recording<unknown, unknown>>(
  training: readonly R[],
  validation: readonly R[],
): void {
  demand(
    Array.isArray(training) && Array.isArray(validation),
    'training and validation',
    'lists of recordings',
    undefined,
  );
  for (const key of ['race', 'driver'] as const) {
    const shared = validation.find((one) => training.some((other) => other[key] === one[key]));
    demand(!shared, `each validation ${key}`, 'absent from training (see splitRecordings)', shared?.[key]);
  }
}

/** A place to begin a roll-out: the index of the last real state. */
export interface Start<R> {
  recording: R;
  index: number;
}

/** Every `spacing`th start whose history, and whose `ahead` ticks, all lie within its own recording. */
export function findStarts<R extends Recording<unknown, unknown>>(
  recordings: readonly R[],
  { history, ahead, spacing }: { history: number; ahead: number; spacing: number },
): Start<R>[] {
  const starts: Start<R>[] = [];
  for (const recording of recordings) {
    for (let index = history - 1; index + ahead < recording.states.length; index += spacing) {
      starts.push({ recording, index });
    }
  }
  const longest = Math.max(0, ...recordings.map(({ states }) => states.length));
  demand(starts.length > 0, 'the length of the longest recording', `${history + ahead} ticks or more`, longest);
  return starts;
}
