import { A_DURATION, A_FUNCTION, A_POSITIVE_NUMBER, A_VECTOR, checkOptions, demand, type Rule } from '../check.js';
import type { LocalPlayerOptions } from './types.js';

export const LOCAL_PLAYER_RULES: Record<keyof LocalPlayerOptions<unknown, unknown>, Rule> = {
  state: [() => true, 'the state to start from'],
  tick: [Number.isSafeInteger, 'a whole number'],
  tickLength: A_POSITIVE_NUMBER,
  step: A_FUNCTION,
  locate: A_FUNCTION,
  up: A_VECTOR,
  smoothing: A_DURATION,
  snapDistance: [(value) => typeof value === 'number' && value > 0, 'a number above 0, or Infinity'],
  history: [(value) => Number.isSafeInteger(value) && (value as number) > 0, 'a whole number above 0'],
};

export function checkLocalPlayerOptions<State, Input>(options: LocalPlayerOptions<State, Input>): void {
  checkOptions('createLocalPlayer', options, LOCAL_PLAYER_RULES);
  for (const name of ['state', 'tickLength', 'step', 'locate'] as const) {
    demand(
      options[name] !== undefined,
      `the option "${name}" of createLocalPlayer`,
      LOCAL_PLAYER_RULES[name][1],
      undefined,
    );
  }
}
