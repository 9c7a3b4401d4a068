import { inputSize, MEMORY, type Shape } from './weights.js';

/** The result is overwritten by the next call. */
export type Network = (inputs: ArrayLike<number>) => Float64Array;

/** Inputs are held to this many standard deviations, so that a state unlike any in training gives no wild output. */
const INPUT_RANGE = 6;

export const standardise = (value: number, mean: number, spread: number): number =>
  Math.max(-INPUT_RANGE, Math.min((value - mean) / spread, INPUT_RANGE));

const sigmoid = (x: number): number => 1 / (1 + Math.exp(-x));

type Layer = (inputs: Float64Array) => Float64Array;

function createLayer(matrix: Float64Array, biases: Float64Array, floor: number): Layer {
  const out = new Float64Array(biases.length);
  return (inputs) => {
    for (let row = 0, at = 0; row < out.length; row++) {
      let sum = biases[row];
      for (let i = 0; i < inputs.length; i++) sum += matrix[at++] * inputs[i];
      out[row] = Math.max(sum, floor);
    }
    return out;
  };
}

/** Reads the frames in turn, and returns its last state followed by the context. */
function createRecurrence({ frames, frameSize, contextSize }: Shape, [update, reset, candidate]: Layer[]): Layer {
  const joined = new Float64Array(frameSize + MEMORY);
  const out = new Float64Array(MEMORY + contextSize);
  return (inputs) => {
    out.fill(0);
    for (let frame = 0; frame < frames; frame++) {
      for (let i = 0; i < frameSize; i++) joined[i] = inputs[frame * frameSize + i];
      for (let i = 0; i < MEMORY; i++) joined[frameSize + i] = out[i];
      const updates = update(joined);
      const resets = reset(joined);
      for (let i = 0; i < MEMORY; i++) joined[frameSize + i] *= sigmoid(resets[i]);
      const candidates = candidate(joined);
      for (let i = 0; i < MEMORY; i++) out[i] += sigmoid(updates[i]) * (Math.tanh(candidates[i]) - out[i]);
    }
    out.set(inputs.subarray(frames * frameSize), MEMORY);
    return out;
  };
}

/** The trainer's forward pass as plain loops, which need no library and no `await`. */
export function createNetwork(shape: Shape, arrays: readonly Float64Array[]): Network {
  const [inputMeans, inputSpreads, outputMeans, outputSpreads, ...parameters] = arrays;
  const count = parameters.length / 2;
  const layers = Array.from({ length: count }, (_, i) => {
    const isRectified = i === count - 3 || i === count - 2;
    return createLayer(parameters[2 * i], parameters[2 * i + 1], isRectified ? 0 : Number.NEGATIVE_INFINITY);
  });
  const stages = shape.kind === 'recurrent' ? [createRecurrence(shape, layers), ...layers.slice(3)] : layers;
  const standard = new Float64Array(inputSize(shape));
  return (inputs) => {
    for (let i = 0; i < standard.length; i++) standard[i] = standardise(inputs[i], inputMeans[i], inputSpreads[i]);
    let values: Float64Array = standard;
    for (const stage of stages) values = stage(values);
    for (let i = 0; i < values.length; i++) values[i] = outputMeans[i] + values[i] * outputSpreads[i];
    return values;
  };
}
