import { fromAxisAngle, type Quat, setQuat } from './math/quaternion.js';
import { set, type Vec3, vec3 } from './math/vector.js';

/** Far beyond any world or clock, yet small enough that products of several such numbers stay finite. */
const LARGEST = 1e30;

export const isNumber = (value: unknown): value is number => typeof value === 'number' && Math.abs(value) <= LARGEST;
export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** Reads `{ x, y, z? }` or an array of two or three numbers. Returns false for anything else. */
export function readVector(out: Vec3, value: unknown): boolean {
  if (!isObject(value)) return false;
  // Engines' vectors have a `length` too.
  const isList = value.x === undefined && typeof value.length === 'number';
  if (isList && (value.length as number) > 3) return false;
  const x = isList ? value[0] : value.x;
  const y = isList ? value[1] : value.y;
  const z = isList ? value[2] : value.z;
  if (!isNumber(x) || !isNumber(y) || !(z === undefined || isNumber(z))) return false;
  set(out, x, y, z ?? 0);
  return true;
}

/** Reads a quaternion of any length but zero, or one angle about `up`. Returns false for anything else. */
export function readRotation(out: Quat, value: unknown, up: Vec3): boolean {
  if (isNumber(value)) {
    fromAxisAngle(out, up, value);
    return true;
  }
  if (!isObject(value)) return false;
  const isList = value.x === undefined && value.length === 4;
  const x = isList ? value[0] : value.x;
  const y = isList ? value[1] : value.y;
  const z = isList ? value[2] : value.z;
  const w = isList ? value[3] : value.w;
  if (!isNumber(x) || !isNumber(y) || !isNumber(z) || !isNumber(w)) return false;
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  setQuat(out, x / size, y / size, z / size, w / size);
  return size > 1e-6;
}

/** A short rendering of a value, for a message. */
export function show(value: unknown): string {
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (!isObject(value)) return String(value);
  if (value instanceof Promise) return 'a Promise: await it';
  const brief = (item: unknown): string => (isObject(item) ? '…' : show(item));
  if (Array.isArray(value)) return `[${value.slice(0, 5).map(brief).join(', ')}]`;
  const fields = Object.entries(value).slice(0, 5);
  return `{ ${fields.map(([key, item]) => `${key.slice(0, 20)}: ${brief(item)}`).join(', ')} }`;
}

/** Throws unless `ok`, naming the option or argument and what it takes. */
export function demand(ok: boolean, name: string, takes: string, value: unknown): asserts ok {
  if (!ok) throw new TypeError(`Ghostline: ${name} must be ${takes}, but is ${show(value)}`);
}

export function demandVector(name: string, value: unknown, out: Vec3 = vec3()): Vec3 {
  demand(readVector(out, value), name, '{ x, y, z? } or an array of 2 or 3 finite numbers', value);
  return out;
}

/** What an option accepts: a test, and the words for it. */
export type Rule = readonly [accepts: (value: unknown) => boolean, takes: string];

export const A_BOOLEAN: Rule = [(value) => typeof value === 'boolean', 'true or false'];
export const A_FUNCTION: Rule = [(value) => typeof value === 'function', 'a function'];
export const A_VECTOR: Rule = [(value) => readVector(vec3(), value), '{ x, y, z? } or an array of finite numbers'];
export const A_POSITIVE_NUMBER: Rule = [(value) => isNumber(value) && value > 0, 'a number above 0'];
export const A_DURATION: Rule = [(value) => isNumber(value) && value >= 0, 'a number of ms, 0 or more'];

/** Throws on an unknown option, which is most often a typing slip, and on a value that breaks its rule. */
export function checkOptions(owner: string, options: unknown, rules: Readonly<Record<string, Rule>>): void {
  demand(isObject(options) && !Array.isArray(options), `the options of ${owner}`, 'an object', options);
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(rules, name)) {
      throw new TypeError(`Ghostline: ${owner} has no option "${name}". It takes ${Object.keys(rules).join(', ')}`);
    }
    const [accepts, takes] = rules[name];
    demand(value === undefined || accepts(value), `the option "${name}" of ${owner}`, takes, value);
  }
}
