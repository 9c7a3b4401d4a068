import { isObject } from '../check.js';

/** An input may point at the rest of the game, so no deeper than this is copied. */
const MOST_LEVELS = 4;

/** An engine's vector or quaternion, as opposed to its scene objects, which are far too much to clone. */
const isValue = (object: Record<string, unknown>): boolean =>
  typeof object.x === 'number' && !('parent' in object || 'scene' in object);

/**
 * Games often keep one input object and rewrite it, which would rewrite the history too. Instances of classes are
 * copied if they are the input itself, or vectors in it.
 */
export function copyInput<Input>(input: Input, level = 0): Input {
  if (!isObject(input) || level > MOST_LEVELS) return input;
  if (Array.isArray(input)) return input.map((item) => copyInput(item, level + 1)) as Input;
  if (input instanceof Set) return new Set(input) as Input;
  if (input instanceof Map) return new Map(input) as Input;
  if (input instanceof DataView) return input;
  if (ArrayBuffer.isView(input)) return Uint8Array.prototype.slice.call(input) as Input;
  const kind = Object.getPrototypeOf(input);
  const isPlain = kind === Object.prototype || kind === null;
  if (!isPlain && level > 0 && !isValue(input)) return input;
  if (!isPlain && typeof input.clone === 'function') return input.clone();
  const fields = Object.entries(input).map(([key, value]) => [key, copyInput(value, level + 1)]);
  return Object.assign(Object.create(kind), Object.fromEntries(fields));
}
