import { demand } from '../check.js';
import { ENGINE_NAMES, type Engine, type EngineName, type Messages, type Model, type Step } from '../model.js';
import { type Encoding, encode, historyFor } from '../network/engine.js';
import type { Network } from '../network/infer.js';
import { rollOutFrom } from './evaluate.js';
import type { Example } from './learner.js';
import type { Recording, Start } from './recordings.js';

/** What one engine is to learn. */
export interface Lesson<State, M extends Messages, World, Name extends EngineName> {
  /** The other engines, which run beside it in roll-outs. Here an absent one replays the recording. */
  model: Model<State, M, World>;
  /** Which engine the network is to be. */
  engine: Name;
  /** Its inputs and outputs. Give `networkEngine` the same. */
  encoding: Encoding<M, World, M[Name]>;
  /**
   * The outputs that would have been right. `step` may have drifted from the recording, and the target should then lead
   * back to it. `recorded(0)` is the real last tick, and `recorded(1)` the one being predicted.
   */
  target(step: Step<M, World>, recorded: (ticksOn: 0 | 1) => M): number[];
  /** The size of a typical miss in each output. Default: the spread of its targets on recorded states. */
  scales?: readonly number[];
  /** The error of a roll-out's last state, which early stopping watches. */
  distance(predicted: State, real: State): number;
  /** The length of a roll-out, in ticks: about the longest outage that matters. */
  rollOut: number;
}

function recordedAt<State, M extends Messages, World>(
  model: Model<State, M, World>,
  { states, firstTick = 0 }: Recording<State, World>,
  tick: number,
): M {
  return model.demultiplex(states[tick - firstTick]);
}

/** Plays `ticks` on from a start with `candidate` as the lesson's engine, and returns the last state. */
function play<State, M extends Messages, World, Name extends EngineName>(
  { model, engine }: Lesson<State, M, World, Name>,
  candidate: Engine<M, World, unknown>,
  start: Start<Recording<State, World>>,
  ticks: number,
): State {
  const replay = (name: EngineName): Engine<M, World, unknown> => ({
    predict: ({ tick }) => recordedAt(model, start.recording, tick)[name],
  });
  const engines = ENGINE_NAMES.map((name) => [name, name === engine ? candidate : (model[name] ?? replay(name))]);
  const rollOut = rollOutFrom<State, M, World>({ ...model, ...Object.fromEntries(engines) }, start);
  return model.multiplex(rollOut.at(rollOut.from + ticks, start.recording.world));
}

/** Lets `network` play on from a start, and records what it should have output in the states that it got itself into. */
export function collectExamples<State, M extends Messages, World, Name extends EngineName>(
  lesson: Lesson<State, M, World, Name>,
  start: Start<Recording<State, World>>,
  ticks: number,
  isKept: () => boolean,
  network?: Network,
): Example[] {
  const { model, encoding } = lesson;
  const examples: Example[] = [];
  function predict(step: Step<M, World>): unknown {
    const inputs = encode(encoding, step);
    if (isKept()) {
      const targets = lesson.target(step, (ticksOn) => recordedAt(model, start.recording, step.tick - 1 + ticksOn));
      demand(targets.length === encoding.outputs, 'the number of targets', `${encoding.outputs}`, targets.length);
      const bad = [...inputs, ...targets].find((value) => !Number.isFinite(value));
      demand(
        bad === undefined,
        `each input and target in "${start.recording.race}" at tick ${step.tick}`,
        'finite',
        bad,
      );
      examples.push({ inputs, targets });
    }
    return network && encoding.decode(network(inputs), step);
  }
  play(lesson, { history: historyFor(encoding), predict }, start, ticks);
  return examples;
}

/** The mean error at the end of a roll-out from each start. */
export function validate<State, M extends Messages, World, Name extends EngineName>(
  lesson: Lesson<State, M, World, Name>,
  candidate: Engine<M, World, unknown>,
  starts: readonly Start<Recording<State, World>>[],
): number {
  const errors = starts.map((start) =>
    lesson.distance(
      play(lesson, candidate, start, lesson.rollOut),
      start.recording.states[start.index + lesson.rollOut],
    ),
  );
  return errors.reduce((sum, error) => sum + error) / errors.length;
}
