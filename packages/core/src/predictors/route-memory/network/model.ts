import { demand, isObject } from '../../../check.js';
import { parseSaved } from '../../../saved.js';

/** The predictor's trained network as plain data. `ghostline train` writes one. */
export interface SavedModel {
  /** What kind of file it is. */
  format: 'ghostline-model';
  /** It fixes the network's shape and the meaning of its inputs. */
  version: 1;
  /** One character for each weight. */
  weights: string;
}

/** The units in each layer, from the features to the coefficients. Each after the first is a multiple of 16. */
export const LAYERS = [82, 32, 32, 48];

/** Each layer has a row of weights for each input, then a row of biases. */
const WEIGHT_COUNT = /* @__PURE__ */ LAYERS.slice(1).reduce((sum, units, i) => sum + (LAYERS[i] + 1) * units, 0);

/** A weight is a whole number of these, and its character is that many from `ZERO`. Coarse weights compress well. */
export const WEIGHT_STEP = 1 / 32;
export const MOST_STEPS = 44;
const ZERO = 79;

export const decodeWeights = (text: string): Float32Array =>
  Float32Array.from(text, (character) => (character.charCodeAt(0) - ZERO) * WEIGHT_STEP);

/** The weights must be within `MOST_STEPS` of 0. */
export const encodeWeights = (weights: Float32Array): string =>
  Array.from(weights, (weight) => String.fromCharCode(ZERO + Math.round(weight / WEIGHT_STEP))).join('');

export const writeModel = (weights: string): SavedModel => ({ format: 'ghostline-model', version: 1, weights });

/** Checks a saved model, or its JSON text, and returns its weights. */
export function readModel(source: unknown): string {
  demand(!(source instanceof Promise), 'a model', "the file's contents (await them)", 'a Promise');
  demand(
    !/^[^{]*\.json$/.test(typeof source === 'string' ? source : ''),
    'a model',
    "the file's contents, not its path",
    source,
  );
  const saved = parseSaved('contents of a model', source);
  demand(isObject(saved) && saved.format === 'ghostline-model', 'a model', 'what "ghostline train" wrote', saved);
  const { version, weights } = saved;
  demand(version === 1, 'the version of a model', '1 (a later one needs a later Ghostline)', version);
  const isWhole = typeof weights === 'string' && weights.length === WEIGHT_COUNT && /^[#-{]*$/.test(weights);
  demand(isWhole, 'the weights of a model', `${WEIGHT_COUNT} characters from # to {`, weights);
  return weights;
}
