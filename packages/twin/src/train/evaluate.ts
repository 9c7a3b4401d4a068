import { demand, demandCount } from '../check.js';
import { historyOf, type Messages, type Model, RollOut } from '../model.js';
import { findStarts, type Recording, type Start } from './recordings.js';

/** The options of `evaluate`. */
export interface EvaluationOptions<State> {
  /** The lengths of outage, in ticks. */
  outages: readonly number[];
  /** The error of a predicted state, in any unit. */
  distance(predicted: State, real: State): number;
  /**
   * Ticks from the start of one outage to the next. Too low is slow; too high leaves few outages to score. Default: 30.
   */
  spacing?: number;
  /** Real ticks before the first outage. Default: what the model needs. Set it to score models on the same outages. */
  history?: number;
}

export function rollOutFrom<State, M extends Messages, World>(
  model: Model<State, M, World>,
  { recording, index }: Start<Recording<State, World>>,
): RollOut<State, M, World> {
  const history = recording.states.slice(Math.max(0, index + 1 - historyOf(model)), index + 1);
  const messages = history.map((state) => model.demultiplex(state));
  return new RollOut(model, messages, (recording.firstTick ?? 0) + index);
}

/**
 * Cuts recordings off again and again. For each length of outage, it returns the errors of all the cuts.
 *
 * @example
 * const [short, long] = evaluate(model, recordings, {
 *   outages: [30, 120],
 *   distance: (predicted, real) => Math.abs(predicted.x - real.x),
 * });
 */
export function evaluate<State, M extends Messages, World>(
  model: Model<State, M, World>,
  recordings: readonly Recording<State, World>[],
  { outages, distance, spacing = 30, history = historyOf(model) }: EvaluationOptions<State>,
): number[][] {
  demand(Array.isArray(outages) && outages.length > 0, 'outages', 'a list of lengths in ticks', outages);
  for (const ticks of outages) demandCount('an outage', ticks);
  demandCount('spacing', spacing);
  demandCount('history', history);
  const errors = outages.map((): number[] => []);
  for (const start of findStarts(recordings, { history, ahead: Math.max(...outages), spacing })) {
    const { world, states } = start.recording;
    const rollOut = rollOutFrom(model, start);
    for (const [i, ticks] of outages.entries()) {
      const predicted = model.multiplex(rollOut.at(rollOut.from + ticks, world));
      errors[i].push(distance(predicted, states[start.index + ticks]));
    }
  }
  return errors;
}
