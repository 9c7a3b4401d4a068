import { A_DURATION, A_FUNCTION, A_POSITIVE_NUMBER, checkOptions, demand, isObject, type Rule } from '../../check.js';
import { isId } from '../../remotes/validate.js';
import { LOCAL_PLAYER_RULES } from '../options.js';
import type { PredictedWorldOptions } from './types.js';

export function checkWorldOptions<Input, Data>(options: PredictedWorldOptions<Input, Data>): void {
  const { tickLength, snapDistance, history, up } = LOCAL_PLAYER_RULES;
  const rules: Record<keyof typeof options, Rule> = {
    remotes: [(value) => isObject(value) && typeof value.override === 'function', "remotes, or an engine's ghosts"],
    playerId: [isId, "the id of the player's body"],
    state: [isObject, "the server's state, like { tick, bodies }"],
    tickLength,
    save: A_FUNCTION,
    restore: A_FUNCTION,
    step: A_FUNCTION,
    radius: snapDistance,
    tolerance: A_POSITIVE_NUMBER,
    maxSteps: [(value) => Number.isInteger(value) && (value as number) >= 2, 'a whole number, 2 or more'],
    smoothing: A_DURATION,
    snapDistance,
    history,
    up,
    predictInput: A_FUNCTION,
    onEffect: A_FUNCTION,
    onEffectDenied: A_FUNCTION,
    onDivergence: A_FUNCTION,
  };
  checkOptions('createPredictedWorld', options, rules);
  for (const name of ['remotes', 'playerId', 'state', 'tickLength', 'save', 'restore', 'step'] as const) {
    demand(options[name] !== undefined, `the option "${name}" of createPredictedWorld`, rules[name][1], undefined);
  }
}
