import { createTrainer, randomWeights } from '@ghostline/core/internal/trainer';
import * as jax from '@jax-js/jax';
import { standardise } from '../network/infer.js';
import { inputSize, layerSizes, MEMORY, type Shape } from '../network/weights.js';

export interface Example {
  inputs: number[];
  targets: number[];
}

/** A network under training, with its optimiser. */
export interface Learner {
  /** One step of Adam. Returns the batch's loss. */
  learn(batch: readonly Example[], rate: number): number;
  /** The library's own output, in the targets' units. */
  answer(inputs: number[]): number[];
  /** In the order of a weights file. */
  arrays(): Float64Array[];
  dispose(): void;
}

const { nn, numpy: np, tree } = jax;
type Tensor = jax.numpy.Array;

/** Each column's mean and standard deviation, rounded as a weights file will round them. */
function scalesOf(rows: number[][]): [means: number[], spreads: number[]] {
  const average = (of: (row: number[]) => number): number => rows.reduce((sum, row) => sum + of(row), 0) / rows.length;
  const means = rows[0].map((_, i) => Math.fround(average((row) => row[i])));
  const spreads = means.map((mean, i) => Math.sqrt(average((row) => (row[i] - mean) ** 2)));
  return [means, spreads.map((spread) => (spread > 1e-6 ? Math.fround(spread) : 1))];
}

/** Like every jax-js function, it uses up its arguments: `.ref` keeps one for another use. */
function forward({ kind, frames, frameSize }: Shape, parameters: Tensor[], inputs: Tensor): Tensor {
  const layer = (i: number, x: Tensor): Tensor =>
    np.matmul(x, parameters[2 * i].ref.transpose()).add(parameters[2 * i + 1].ref);
  let features = inputs;
  if (kind === 'recurrent') {
    let state = np.zeros([inputs.shape[0], MEMORY]);
    for (let i = 0; i < frames; i++) {
      const frame = inputs.ref.slice([], [i * frameSize, (i + 1) * frameSize]);
      const joined = np.concatenate([frame.ref, state.ref], 1);
      const update = nn.sigmoid(layer(0, joined.ref));
      const kept = nn.sigmoid(layer(1, joined)).mul(state.ref);
      const candidate = np.tanh(layer(2, np.concatenate([frame, kept], 1)));
      state = state.ref.add(update.mul(candidate.sub(state)));
    }
    features = np.concatenate([state, inputs.slice([], [frames * frameSize, inputs.shape[1]])], 1);
  }
  const first = parameters.length / 2 - 3;
  const outputs = layer(first + 2, nn.relu(layer(first + 1, nn.relu(layer(first, features)))));
  tree.dispose(parameters);
  return outputs;
}

/** `examples` set the scale of each input, and of each output unless `scales` do. */
export async function createLearner(
  shape: Shape,
  examples: readonly Example[],
  random: () => number,
  scales?: readonly number[],
): Promise<Learner> {
  await jax.init('wasm');
  const inputScales = scalesOf(examples.map(({ inputs }) => inputs));
  const targetScales = scalesOf(examples.map(({ targets }) => targets));
  if (scales) targetScales[1] = scales.map(Math.fround);
  const sizes = layerSizes(shape);
  const first = sizes.flatMap(([inputs, outputs], i) => {
    const matrix = randomWeights(inputs, outputs, i === sizes.length - 1, random);
    return [np.array(matrix).reshape([outputs, inputs]), np.zeros([outputs])];
  });
  // Pseudo-Huber: squared for small errors and linear for large ones, such as a driver's blunder.
  const trainer = createTrainer(jax, first, (values, [inputs, targets]) =>
    np
      .sqrt(np.square(forward(shape, values, inputs).sub(targets)).add(1))
      .sub(1)
      .mean(),
  );

  function stack(rows: number[][], [centres, spreads]: [number[], number[]], width: number): Tensor {
    const flat = new Float32Array(rows.length * width);
    for (const [r, row] of rows.entries()) {
      for (let i = 0; i < width; i++) flat[r * width + i] = standardise(row[i], centres[i], spreads[i]);
    }
    return np.array(flat).reshape([rows.length, width]);
  }

  return {
    learn(batch: readonly Example[], rate: number): number {
      const inputs = stack(
        batch.map((example) => example.inputs),
        inputScales,
        inputSize(shape),
      );
      const targets = stack(
        batch.map((example) => example.targets),
        targetScales,
        shape.outputs,
      );
      return trainer.step([inputs, targets], rate);
    },
    answer(inputs: number[]): number[] {
      const outputs = forward(shape, trainer.parameters(), stack([inputs], inputScales, inputs.length)).dataSync();
      return Array.from<number, number>(outputs, (value, i) => targetScales[0][i] + value * targetScales[1][i]);
    },
    arrays(): Float64Array[] {
      const learned = trainer.parameters().map((parameter) => parameter.dataSync());
      return [...inputScales, ...targetScales, ...learned].map((array) => Float64Array.from(array));
    },
    dispose: trainer.dispose,
  };
}
