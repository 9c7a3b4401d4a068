// The predictor's forecast again, in operations that jax-js can differentiate. A test holds the two to the same result.
import { COEFFICIENT_SCALE, GATE_SCALE } from '@ghostline/core/internal/predictor-training';
import { nn, numpy as np } from '@jax-js/jax';

type Tensor = np.Array;

/** What it costs to revise a forecast by some distance, beside missing by as much. Revisions are seen as roughness. */
const REVISION = 0.3;

/** A matrix that adds up the vectors in a row, and one that swaps x and y. */
const adder = (size: number): Tensor => np.tile(np.eye(3), [size / 3, 1]).mul(COEFFICIENT_SCALE);
const swapper = (): Tensor => np.array([0, 1, 0, 1, 0, 0, 0, 0, 1]).reshape([3, 3]);

/**
 * Each example's forecast.
 * `parameters` are each layer's weights and then its biases, and `example` has a table for each of `EXAMPLE_PARTS`.
 */
export function forecast(parameters: Tensor[], example: Tensor[]): Tensor {
  const [features, freeGuess, freeTerms, routeGuess, routeTerms, cosines, sines, hasRoute, floor] = example;
  const [weights, biases] = parameters.slice(-2);
  let hidden = features;
  for (let i = 0; i < parameters.length - 2; i += 2)
    hidden = nn.relu(np.matmul(hidden, parameters[i]).add(parameters[i + 1]));
  // Cutting up the last layer is quicker than cutting up its outputs.
  let at = 0;
  function nextOutputs(count: number): Tensor {
    const range: [number, number] = [at, at + count];
    at += count;
    return np.matmul(hidden.ref, weights.ref.slice([], range)).add(biases.ref.slice(range));
  }
  function combine(guess: Tensor, vectors: Tensor): Tensor {
    const size = vectors.shape[1];
    return guess.add(np.matmul(vectors.mul(nextOutputs(size)), adder(size)));
  }

  const free = combine(freeGuess, freeTerms);
  const turned = combine(routeGuess, routeTerms);
  const apart = turned.ref.mul(cosines).add(np.matmul(turned, swapper()).mul(sines)).sub(free.ref);
  // Clipped, as the sigmoid's gradient overflows.
  const gate = nn.sigmoid(np.clip(nextOutputs(3).mul(GATE_SCALE), -20, 20)).mul(hasRoute);
  for (const used of [hidden, weights, biases]) used.dispose();
  return np.maximum(free.add(apart.mul(gate)), floor);
}

/** Rounded at 0, where a length has no gradient. */
const lengths = (vectors: Tensor): Tensor => np.sqrt(np.square(vectors).sum(1).add(1e-5));

/** What each pair of examples costs. The first half of the rows are forecasts, and the second half their revisions. */
export function costs(parameters: Tensor[], example: Tensor[]): Tensor {
  const [truth, toWorld] = example.slice(-2);
  const [rows] = truth.shape;
  const misses = forecast(parameters, example.slice(0, -2)).sub(truth);
  const inWorld = toWorld
    .reshape([rows, 3, 3])
    .mul(misses.ref.reshape([rows, 1, 3]))
    .sum(2);
  const revisions = inWorld.ref.slice([0, rows / 2]).sub(inWorld.slice([rows / 2, rows]));
  return lengths(misses)
    .reshape([2, rows / 2])
    .mean(0)
    .add(lengths(revisions).mul(REVISION));
}
