// Gradient descent for the twin's networks and the predictor's. Internal: it may change in any release. Core has no
// dependencies, so the caller hands in jax-js, whose functions use up their arguments: `.ref` keeps one for another use.
import type * as Jax from '@jax-js/jax';

type Tensor = Jax.numpy.Array;

export interface Trainer {
  /** One step of Adam, on the tensors that the loss takes. Returns the loss. */
  step(batch: Tensor[], rate: number): number;
  /** The parameters as they stand, for the caller to use up. */
  parameters(): Tensor[];
  dispose(): void;
}

const [MOMENTUM, SMOOTHING] = [0.9, 0.99];

/** Falls from 1 to 0 as `progress` rises from 0 to 1: the share of the learning rate that is left. */
export const cosineDecay = (progress: number): number => (1 + Math.cos(Math.PI * progress)) / 2;

/** A layer's first weights. The last layer starts small, so that the first outputs are near 0. */
export function randomWeights(
  inputs: number,
  outputs: number,
  isLast: boolean,
  random: () => number,
): Float32Array<ArrayBuffer> {
  const range = Math.sqrt(3 / inputs) * (isLast ? 0.1 : 1);
  return Float32Array.from({ length: inputs * outputs }, () => range * (2 * random() - 1));
}

/** Each step also shrinks the parameters by `weightDecay` times the rate. */
export function createTrainer(
  { jit, numpy: np, tree, valueAndGrad }: typeof Jax,
  first: Tensor[],
  loss: (parameters: Tensor[], batch: Tensor[]) => Tensor,
  weightDecay = 0,
): Trainer {
  let parameters = first;
  let means = first.map(({ shape }) => np.zeros(shape));
  let squares = first.map(({ shape }) => np.zeros(shape));
  let steps = 0;

  const adam = jit((values: Tensor[], m: Tensor[], v: Tensor[], batch: Tensor[], rate: Tensor, kept: Tensor) => {
    const [cost, gradients] = valueAndGrad(loss)(tree.ref(values), batch);
    const newM = m.map((old, i) => old.mul(MOMENTUM).add(gradients[i].ref.mul(1 - MOMENTUM)));
    const newV = v.map((old, i) => old.mul(SMOOTHING).add(np.square(gradients[i]).mul(1 - SMOOTHING)));
    const moved = values.map((old, i) =>
      old.mul(kept.ref).sub(newM[i].ref.mul(rate.ref).div(np.sqrt(newV[i].ref).add(1e-8))),
    );
    tree.dispose([rate, kept]);
    return { cost, moved, newM, newV };
  });
  const scalar = (value: number): Tensor => np.array(new Float32Array([value]));

  return {
    step(batch: Tensor[], rate: number): number {
      steps++;
      const unbiased = (rate * Math.sqrt(1 - SMOOTHING ** steps)) / (1 - MOMENTUM ** steps);
      const result = adam(parameters, means, squares, batch, scalar(unbiased), scalar(1 - rate * weightDecay));
      [parameters, means, squares] = [result.moved, result.newM, result.newV];
      return result.cost.dataSync()[0];
    },
    parameters: (): Tensor[] => tree.ref(parameters),
    dispose(): void {
      tree.dispose([parameters, means, squares]);
      adam.dispose();
    },
  };
}
