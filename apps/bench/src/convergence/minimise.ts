// A trust-region search. The measures are slow to take but nearly linear in the weights, while their cost is quick but
// has a corner at each limit. So each round takes the measures' slopes once, and minimises the cost over that linear model.

export interface Problem {
  rounds: number;
  measure(weights: readonly number[]): number[];
  cost(measures: readonly number[]): number;
  onProgress(round: number, cost: number): void;
}

/** The change of a weight over which a slope is taken: wide enough to see past the noise of a percentile. */
const PROBE = 0.04;
const FIRST_PENALTY = 0.03;
const MOST_TRIES = 5;
const INNER_STEPS = 1500;

const addScaled = (a: readonly number[], b: readonly number[], times: number): number[] =>
  a.map((value, i) => value + times * b[i]);

/** The step with the least cost in the linear model, plus `penalty` times half its square. By descent with momentum. */
function bestStep(measures: number[], slopes: number[][], cost: Problem['cost'], penalty: number): number[] {
  let step = slopes.map(() => 0);
  let momentum = step;
  for (let i = 0; i < INNER_STEPS; i++) {
    const expected = slopes.reduce((sum, slope, j) => addScaled(sum, slope, step[j]), measures);
    const here = cost(expected);
    const gradient = slopes.map(
      (slope, j) => (cost(addScaled(expected, slope, 1e-5)) - here) / 1e-5 + penalty * step[j],
    );
    momentum = addScaled(gradient, momentum, 0.9);
    step = addScaled(step, momentum, -0.02 * (1 - i / INNER_STEPS));
  }
  return step;
}

export function minimise(start: readonly number[], { rounds, measure, cost, onProgress }: Problem): number[] {
  let weights = [...start];
  let measures = measure(weights);
  let penalty = FIRST_PENALTY;
  for (let round = 1; round <= rounds; round++) {
    // Probing from each side in turn cancels the bias of a one-sided slope.
    const probe = round % 2 ? PROBE : -PROBE;
    const slopes = weights.map((_, i) => {
      const moved = measure(weights.map((weight, j) => (j === i ? weight + probe : weight)));
      return moved.map((value, k) => (value - measures[k]) / probe);
    });
    for (let tries = 0, stricter = penalty; tries < MOST_TRIES; tries++, stricter *= 3) {
      const tried = addScaled(weights, bestStep(measures, slopes, cost, stricter), 1);
      const found = measure(tried);
      if (cost(found) >= cost(measures)) continue;
      [weights, measures, penalty] = [tried, found, stricter / 2];
      break;
    }
    onProgress(round, cost(measures));
  }
  return weights;
}
