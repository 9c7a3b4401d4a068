import { demand, demandCount } from '../check.js';

const FORMAT = 'ghostline-twin-weights';
const VERSION = 1;
/** The race's largest network has about 9,000. */
const MOST_WEIGHTS = 1_000_000;

/**
 * `'windowed'` sees all its frames side by side. `'recurrent'` reads them in turn, through a gated recurrent unit
 * of 16 units. On the demo race that trains more slowly, and is no more accurate.
 */
export type NetworkKind = 'windowed' | 'recurrent';

export interface Shape {
  /** How it reads its frames. */
  kind: NetworkKind;
  /** How many earlier ticks it sees. */
  frames: number;
  /** The numbers in each of those ticks. */
  frameSize: number;
  /** The numbers that it sees once. */
  contextSize: number;
  /** The units in each of its two hidden layers. */
  hidden: number;
  /** The numbers that it gives. */
  outputs: number;
}

/** A trained network, ready for JSON. */
export interface Weights extends Shape {
  /** Tells this file from others: `'ghostline-twin-weights'`. */
  format: string;
  /** Of the format. */
  version: number;
  /** The name of the encoding that it was trained for. */
  encoding: string;
  /** Little-endian 32-bit floats in base 64: the inputs' means and spreads, the outputs', then each layer. */
  values: string;
}

/** The units of a recurrent network's state. */
export const MEMORY = 16;

export const inputSize = ({ frames, frameSize, contextSize }: Shape): number => frames * frameSize + contextSize;

/** Inputs and outputs of each layer. A recurrent network begins with its update gate, reset gate and candidate. */
export function layerSizes(shape: Shape): [inputs: number, outputs: number][] {
  const { kind, frameSize, contextSize, hidden, outputs } = shape;
  const gate: [number, number] = [frameSize + MEMORY, MEMORY];
  const gates = kind === 'recurrent' ? [gate, gate, gate] : [];
  const first = kind === 'recurrent' ? MEMORY + contextSize : inputSize(shape);
  return [...gates, [first, hidden], [hidden, hidden], [hidden, outputs]];
}

/** The length of each stored array. A layer is a matrix with a row for each output, and then its biases. */
function arraySizes(shape: Shape): number[] {
  const layers = layerSizes(shape).flatMap(([inputs, outputs]) => [inputs * outputs, outputs]);
  return [inputSize(shape), inputSize(shape), shape.outputs, shape.outputs, ...layers];
}

/** How many numbers a network of this shape stores. Throws if they are too many. */
export function countWeights(shape: Shape): number {
  const total = arraySizes(shape).reduce((sum, size) => sum + size);
  demand(total <= MOST_WEIGHTS, 'the number of weights in a network', `${MOST_WEIGHTS} at most`, total);
  return total;
}

export function packWeights(encoding: string, shape: Shape, arrays: readonly ArrayLike<number>[]): Weights {
  const values = arrays.flatMap((array) => Array.from(array));
  const view = new DataView(new ArrayBuffer(4 * values.length));
  for (const [i, value] of values.entries()) view.setFloat32(4 * i, value, true);
  const bytes = Array.from(new Uint8Array(view.buffer), (byte) => String.fromCharCode(byte));
  return { format: FORMAT, version: VERSION, encoding, ...shape, values: btoa(bytes.join('')) };
}

function decodeBase64(text: string): DataView {
  try {
    return new DataView(Uint8Array.from(atob(text), (character) => character.charCodeAt(0)).buffer);
  } catch (cause) {
    throw new TypeError("Ghostline: the weights' values are not base 64, so the file is damaged", { cause });
  }
}

/** Checks weights from outside, and returns them with their arrays. */
export function unpackWeights(value: unknown): { weights: Weights; arrays: Float64Array[] } {
  demand(typeof value === 'object' && value !== null, 'weights', 'the parsed JSON of a weights file', value);
  const weights = value as Weights;
  const { format, version, kind } = weights;
  demand(format === FORMAT, "the weights' format", `"${FORMAT}"`, format);
  demand(version === VERSION, "the weights' version", `${VERSION} (train them again, or update the package)`, version);
  demand(kind === 'windowed' || kind === 'recurrent', "the weights' kind", '"windowed" or "recurrent"', kind);
  for (const name of ['frames', 'frameSize', 'contextSize'] as const)
    demandCount(`the weights' ${name}`, weights[name], 0);
  for (const name of ['hidden', 'outputs'] as const) demandCount(`the weights' ${name}`, weights[name]);
  demand(typeof weights.values === 'string', "the weights' values", 'text', weights.values);

  const total = countWeights(weights);
  // A weight takes 5⅓ characters, and the rest allows for line breaks.
  const [characters, most] = [weights.values.length, 6 * MOST_WEIGHTS];
  demand(characters <= most, "the length of the weights' values", `${most} at most`, characters);
  const view = decodeBase64(weights.values);
  demand(view.byteLength === 4 * total, 'the number of weights', `${total} for this shape`, view.byteLength / 4);
  let read = 0;
  const arrays = arraySizes(weights).map((length) =>
    Float64Array.from({ length }, () => view.getFloat32(4 * read++, true)),
  );
  const bad = arrays.flatMap((array) => [...array]).find((number) => !Number.isFinite(number));
  demand(bad === undefined, 'every weight', 'finite', bad);
  const badSpread = arrays[1].find((spread) => spread <= 0);
  demand(badSpread === undefined, "the spread of each of the weights' inputs", 'above 0', badSpread);
  return { weights, arrays };
}
