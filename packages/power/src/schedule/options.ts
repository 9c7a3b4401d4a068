import { checkOptions, demand } from '@ghostline/core/internal/check';
import { type AreaMap, Level } from '../areas/map.js';
import { A_COUNT, A_DURATION, A_POSITIVE_NUMBER, A_VARIANT, oneOf, type Variant } from '../rules.js';

/** The options of `createResourceManager`. */
export interface ResourceManagerOptions {
  /** Chooses the rules. A racer looks everywhere, so `'racing'` has no view angle; a `'shooter'` never trusts a velocity. */
  genre: 'role-playing' | 'shooter' | 'racing';
  /** How far a player sees or shoots, in your units. Too low, and rivals appear late; too high, and windows are rare. */
  range: number;
  /** The most that any entity moves in a second. Below the truth, windows are longer and no longer guaranteed. */
  topSpeed: number;
  /** The level's walls, from `createAreaMap`. Default: open ground. */
  map?: AreaMap;
  /** Under `'secured'` and `'black-box'` it needs no entities, and goes by the client's word. Default: `'full'`. */
  variant?: Variant;
  /** The shortest window, in ms. Near `wakeTime`, a window saves nothing. Default: 100. */
  shortest?: number;
  /** The longest window, in ms. Longer saves more, and leaves distant entities less exact. Default: 1000. */
  longest?: number;
  /**
   * The ms that a radio needs to wake, taken off each window. Too low, and it is still waking when something matters;
   * too high, and windows are short. Default: 50.
   */
  wakeTime?: number;
  /** No window is given for this many ms after an interaction. Too low, and a pause in a fight becomes one. Default: 500. */
  engagedFor?: number;
  /**
   * The window for a player with others in view but no interaction, in ms. An interaction that another begins is heard
   * of up to this late, so 0 is needed for any guarantee. Default: 300 under `'role-playing'`, and otherwise 0.
   */
  unengaged?: number;
  /**
   * With a map, the ms by which a window may outlast the first moment that two hidden players could meet. Few take the
   * worst way, but one who does is heard of up to this late, so 0 is needed for a guarantee. Default: 180.
   */
  overrun?: number;
  /**
   * How many closing entities Single Ring weighs. With more neighbours than this, Dual Ring takes over. Too low, and
   * windows are short in a crowd; too high costs the server time. Default: 8.
   */
  nearest?: number;
  /**
   * How many of a player's latest partners are always watched. Too low, and one who returns is noticed only at the next
   * scan. Default: 4.
   */
  partners?: number;
  /** The ms between Single Ring's full scans. Higher is cheaper, and notices a stranger later. Default: 250. */
  scanInterval?: number;
  /** The whole field of view, in radians. 2π turns the view angle off. Default: 2π/3. */
  fieldOfView?: number;
  /** The fastest turn, in radians a second. Below the truth, players turn to see stale rivals. Default: 2.5. */
  turnRate?: number;
}

export type Settings = Required<Omit<ResourceManagerOptions, 'map'>> & { map?: Level };

const RULES = {
  genre: oneOf('role-playing', 'shooter', 'racing'),
  range: A_POSITIVE_NUMBER,
  topSpeed: A_POSITIVE_NUMBER,
  map: [(value: unknown): boolean => value instanceof Level, 'made by createAreaMap'],
  variant: A_VARIANT,
  shortest: A_POSITIVE_NUMBER,
  longest: A_POSITIVE_NUMBER,
  wakeTime: A_DURATION,
  engagedFor: A_DURATION,
  unengaged: A_DURATION,
  overrun: A_DURATION,
  nearest: A_COUNT,
  partners: A_COUNT,
  scanInterval: A_DURATION,
  fieldOfView: A_POSITIVE_NUMBER,
  turnRate: A_POSITIVE_NUMBER,
} as const;

const DEFAULTS = {
  variant: 'full',
  shortest: 100,
  longest: 1000,
  wakeTime: 50,
  engagedFor: 500,
  overrun: 180,
  nearest: 8,
  partners: 4,
  scanInterval: 250,
  fieldOfView: (2 * Math.PI) / 3,
  turnRate: 2.5,
};

export function readOptions(options: ResourceManagerOptions): Settings {
  checkOptions('createResourceManager', options, RULES);
  const nameOf = (option: string): string => `the option "${option}" of createResourceManager`;
  for (const option of ['genre', 'range', 'topSpeed'] as const) {
    demand(options[option] !== undefined, nameOf(option), RULES[option][1], undefined);
  }
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const unengaged = options.genre === 'role-playing' ? 300 : 0;
  const settings = { ...DEFAULTS, unengaged, ...Object.fromEntries(given) } as Settings;
  const { shortest, longest } = settings;
  demand(
    longest >= shortest && longest <= 60_000,
    nameOf('longest'),
    `from "shortest" (${shortest}) to 60000`,
    longest,
  );
  return settings;
}
