import { A_BOOLEAN, checkOptions, demand, isNumber, isObject, type Rule } from '../check.js';
import { clamp } from '../math/scalar.js';

/** One field of an input: a button, an analogue range, or an integer. */
export type InputField =
  | 'boolean'
  | {
      /** The least value. Anything lower is clamped to it. */
      readonly min: number;
      /** The greatest value. Anything higher is clamped to it. */
      readonly max: number;
      /**
       * How many equal steps lead from `min` to `max`. An even number keeps the middle exact, so that a centred stick is
       * 0. Too few, and aiming is coarse; each doubling costs up to a bit in each input. Default: 126, which is 7 bits.
       */
      readonly steps?: number;
      /** True for whole numbers, such as a weapon's index. It takes the place of `steps`. Default: false. */
      readonly integer?: boolean;
    };

/** The type of the input that these fields declare. */
export type InputOf<Fields extends Record<string, InputField>> = {
  -readonly [Name in keyof Fields]: Fields[Name] extends 'boolean' ? boolean : number;
};

/** A field's values are numbered from 0 to `steps`. Those numbers are its levels. */
export interface Quantizer {
  readonly name: string;
  readonly steps: number;
  toLevel(value: unknown): number;
  toValue(level: number): number | boolean;
}

const MOST_FIELDS = 64;
/** A difference of two levels, with its sign, then fits in the 31 bits that JavaScript shifts safely. */
const MOST_STEPS = 2 ** 24;
const A_NUMBER: Rule = [isNumber, 'a finite number'];
const A_STEP_COUNT: Rule = [
  (value) => isNumber(value) && Number.isInteger(value) && value >= 1 && value <= MOST_STEPS,
  `a whole number from 1 to ${MOST_STEPS}`,
];

function createQuantizer(name: string, field: InputField): Quantizer {
  if (field === 'boolean') return { name, steps: 1, toLevel: (value) => (value ? 1 : 0), toValue: Boolean };
  const owner = `the input field "${name}"`;
  demand(isObject(field), owner, `'boolean' or { min, max }`, field);
  checkOptions(owner, field, { min: A_NUMBER, max: A_NUMBER, steps: A_STEP_COUNT, integer: A_BOOLEAN });
  const { min, max, integer } = field;
  demand(min < max, owner, 'a range whose min is below its max', field);
  const isWhole = Number.isInteger(min) && Number.isInteger(max) && max - min <= MOST_STEPS;
  const takes = `a range of whole numbers, at most ${MOST_STEPS} wide, with no "steps"`;
  demand(!integer || (isWhole && field.steps === undefined), owner, takes, field);
  const steps = integer ? max - min : (field.steps ?? 126);
  return {
    name,
    steps,
    // A device that reports NaN, or nothing, counts as untouched.
    toLevel: (value) => Math.round(((clamp(Number(value) || 0, min, max) - min) / (max - min)) * steps),
    toValue: (level) => (integer ? min + level : clamp((min * (steps - level) + max * level) / steps, min, max)),
  };
}

/** In order of name, so that the two sides may declare the fields in any order. */
export function createQuantizers(fields: Record<string, InputField>): Quantizer[] {
  const names = isObject(fields) && !Array.isArray(fields) ? Object.keys(fields).sort() : [];
  const takes = `an object of 1 to ${MOST_FIELDS} fields`;
  demand(names.length > 0 && names.length <= MOST_FIELDS, 'the argument of createInputCodec', takes, fields);
  return names.map((name) => createQuantizer(name, fields[name]));
}
