import { checkOptions, demand } from '@ghostline/core/internal/check';
import { A_POSITIVE_NUMBER, A_VARIANT, demandTime, isAmount, isObject, oneOf, type Variant } from './rules.js';

/** How likely each action is to go with a moment that matters, from 0 to 1. */
const CRITICALITY = {
  idle: 0,
  menu: 0,
  dead: 0,
  chat: 0.2,
  moving: 0.3,
  item: 0.5,
  npc: 0.6,
  trading: 0.8,
  avatar: 0.8,
  attacking: 1,
};

/** What a player can be doing. The option `criticality` adds more. */
export type Action = keyof typeof CRITICALITY;

/** The options of `createActivity`. */
export interface ActivityOptions {
  /** `'black-box'` goes by input alone; the others also by actions. Default: `'full'`. */
  variant?: Variant;
  /**
   * Sets the input events a second above which play is critical: 2, 3 or 5. Or that number. Too low, and windows are
   * rare; too high, and they fall in fights. Default: `'average'`.
   */
  skill?: 'novice' | 'average' | 'expert' | number;
  /**
   * The window that a calm player asks for, in ms. Too low, and it saves nothing; too high, and a surprise is heard of
   * that late. Default: 200.
   */
  window?: number;
  /** Your own actions, or other values for the built-in ones, from 0 to 1. A forecast of 0.4 is critical. */
  criticality?: Readonly<Record<string, number>>;
}

/** Watches one player's input and actions. Times are in ms, on any one clock. */
export interface Activity {
  /** A key press, a touch or a move of the mouse. */
  input(now: number): void;
  /** Whether any control is held down: a held throttle makes no events. */
  hold(isHeld: boolean, now: number): void;
  /** What the player does. Call it at a steady rate, such as twice a second, and on each change. */
  act(action: Action | (string & {})): void;
  /** The ms for which the player will probably do nothing that matters: 0, or `window`. */
  calm(now: number): number;
}

/** Newest first, for both the spans of input and the actions. */
const WEIGHTS = [1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 16];
/** Input is counted in spans of this many ms. */
const SPAN = 500;
const THRESHOLDS = { novice: 2, average: 3, expert: 5 };
/** A held control counts as this many events a second. */
const HELD_RATE = 12;
const CRITICAL = 0.4;

const [isSkill, skills] = oneOf(...Object.keys(THRESHOLDS));
const isCriticality = (value: unknown): boolean =>
  isObject(value) && Object.values(value).every((share) => isAmount(share) && share <= 1);

/**
 * Forecasts, on the client, whether the player is calm: from their input (PAL) and their actions (GAPE).
 *
 * @example
 * const activity = createActivity({ skill: 'expert' });
 * addEventListener('keydown', () => activity.input(performance.now()));
 * activity.act('menu');
 * activity.calm(performance.now()); // 200, for a client gate's `ask`
 */
export function createActivity(options: ActivityOptions = {}): Activity {
  checkOptions('createActivity', options, {
    variant: A_VARIANT,
    skill: [(value) => isSkill(value) || isAmount(value), `${skills}, or events a second`],
    window: A_POSITIVE_NUMBER,
    criticality: [isCriticality, 'an object of numbers from 0 to 1'],
  });
  const { variant = 'full', skill = 'average', window = 200 } = options;
  const threshold = typeof skill === 'number' ? skill : THRESHOLDS[skill];
  const criticality = new Map(Object.entries({ ...CRITICALITY, ...options.criticality }));
  const actionNames = `one of ${[...criticality.keys()].join(', ')}`;
  const events: { time: number; count: number }[] = [];
  const actions: number[] = [];
  let heldAt: number | undefined;

  function record(now: number, count: number): void {
    demandTime(now);
    while (events.length > 0 && now - events[0].time >= SPAN * WEIGHTS.length) events.shift();
    if (count > 0) events.push({ time: now, count });
  }

  function hold(isHeld: boolean, now: number): void {
    record(now, heldAt === undefined ? 0 : (HELD_RATE * Math.min(now - heldAt, SPAN)) / 1000);
    heldAt = isHeld ? now : undefined;
  }

  function inputRate(now: number): number {
    const weightAt = (time: number): number => WEIGHTS[Math.max(0, Math.floor((now - time) / SPAN))] ?? 0;
    return (1000 / SPAN) * events.reduce((sum, { time, count }) => sum + count * weightAt(time), 0);
  }

  return {
    input: (now: number): void => record(now, 1),
    hold,
    act(action: string): void {
      const value = criticality.get(action);
      demand(value !== undefined, 'the action', actionNames, action);
      if (actions.unshift(value) > WEIGHTS.length) actions.pop();
    },
    calm(now: number): number {
      demandTime(now);
      if (heldAt !== undefined || inputRate(now) > threshold) return 0;
      // A sum and not a vote: with these weights, the last action would always win or tie a vote.
      const forecast = actions.reduce((sum, value, i) => sum + value * WEIGHTS[i], 0);
      return variant !== 'black-box' && forecast >= CRITICAL ? 0 : window;
    },
  };
}
