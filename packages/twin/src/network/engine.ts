import { demand } from '../check.js';
import type { Engine, Messages, Step } from '../model.js';
import { createNetwork, type Network } from './infer.js';
import { unpackWeights } from './weights.js';

/** How a game's messages become a network's inputs, and its outputs a message. The trainer scales the numbers. */
export interface Encoding<M extends Messages, World, Message> {
  /** Stored in the weights. Change it when the numbers change their meaning, so that old weights are refused. */
  readonly name: string;
  /** The earlier ticks that the network sees, as ticks ago, oldest first: `[8, 4, 2, 1, 0]`, say. It may be empty. */
  readonly window: readonly number[];
  /** How many numbers `frame` returns. */
  readonly frameSize: number;
  /** How many numbers `context` returns. */
  readonly contextSize: number;
  /** How many numbers `decode` takes. */
  readonly outputs: number;
  /** `frameSize` numbers for each tick of the window. Needed unless that is empty. */
  frame?(ticksAgo: number, step: Step<M, World>): number[];
  /** `contextSize` numbers that are seen once, such as the road ahead. */
  context(step: Step<M, World>): number[];
  /** Returns undefined to decline. `outputs` is reused. */
  decode(outputs: ArrayLike<number>, step: Step<M, World>): Message | undefined;
}

export const historyFor = ({ window }: { window: readonly number[] }): number => Math.max(0, ...window) + 1;

export function encode<M extends Messages, World>(
  encoding: Encoding<M, World, unknown>,
  step: Step<M, World>,
): number[] {
  const inputs: number[] = [];
  for (const ticksAgo of encoding.window) inputs.push(...(encoding.frame?.(ticksAgo, step) ?? []));
  inputs.push(...encoding.context(step));
  const size = encoding.window.length * encoding.frameSize + encoding.contextSize;
  if (inputs.length !== size) demand(false, `the number of inputs from "${encoding.name}"`, `${size}`, inputs.length);
  return inputs;
}

type Layout = Pick<Encoding<Messages, unknown, unknown>, 'name' | 'window' | 'frameSize' | 'contextSize' | 'outputs'>;

/** Throws unless `weights`, a parsed weights file, were trained for this encoding. */
export function loadNetwork(encoding: Layout, weights: unknown): Network {
  const { weights: stored, arrays } = unpackWeights(weights);
  demand(stored.encoding === encoding.name, "the weights' encoding", `"${encoding.name}"`, stored.encoding);
  const needed = { ...encoding, frames: encoding.window.length };
  for (const name of ['frames', 'frameSize', 'contextSize', 'outputs'] as const) {
    demand(
      stored[name] === needed[name],
      `the weights' ${name}`,
      `${needed[name]} for "${encoding.name}"`,
      stored[name],
    );
  }
  return createNetwork(stored, arrays);
}

/**
 * An engine that is a trained network. It throws at once if `weights`, a parsed weights file, do not fit.
 *
 * @example
 * const weights = await (await fetch('behaviour.json')).json();
 * const twin = createTwin({ ...model, behaviour: networkEngine(encoding, weights) });
 */
export function networkEngine<M extends Messages, World, Message>(
  encoding: Encoding<M, World, Message>,
  weights: unknown,
  fallback?: Engine<M, World, Message>,
): Engine<M, World, Message> {
  const network = loadNetwork(encoding, weights);
  return {
    history: historyFor(encoding),
    fallback,
    predict(step: Step<M, World>): Message | undefined {
      const outputs = network(encode(encoding, step));
      // A decoder may turn NaN into something that looks sound, such as `false`.
      return outputs.every(Number.isFinite) ? encoding.decode(outputs, step) : undefined;
    },
  };
}
