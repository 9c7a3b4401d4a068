import { A_DURATION, A_POSITIVE_NUMBER, checkOptions, isNumber, isObject, type Rule } from '../../check.js';
import { isCourse } from '../../course/course.js';
import type { Course } from '../../types/course.js';
import type { FadeKind } from './fade.js';
import type { Gains } from './steering.js';

/** The options of `razor`. */
export interface RazorOptions {
  /**
   * The line that cars are drawn on: the course's ideal line, its centre line, or one of your own. A course without
   * widths has only its centre line. Default: `'ideal'`.
   */
  line?: 'ideal' | 'centre' | Course;
  /**
   * Each car's line lies up to this share of the way from the ideal line to the centre. Too low, and cars drive in
   * file; too high, and some miss every apex. Default: 0.25.
   */
  variation?: number;
  /** `'two-way'` follows new snapshots sooner, and `'three-way'` more smoothly. Default: `'three-way'`. */
  fade?: 'two-way' | 'three-way';
  /** The controller that turns a car towards the line ahead. With `false`, it turns as under any other predictor. */
  steering?:
    | false
    | {
        /** In ms. Too low, and cars turn in late; too high, and they seem to drift. Default: 300. */
        lookAhead?: number;
        /** Per second. Too low, and the nose lags; too high, and cars run on rails. Default: 6. */
        proportional?: number;
        /** Per second squared. Too high, and the nose swings on after a bend. Default: 1. */
        integral?: number;
        /** Has no unit. Too high, and the nose shows each corner of a coarse line. Default: 0.1. */
        derivative?: number;
      };
  /** Holds back a car that was seen far from the line, by the time that it needs to rejoin. `false` does not. */
  penalty?:
    | false
    | {
        /**
         * The distance from the line that costs nothing. Too low, and every car lags. Default: half the course's
         * width, or without widths what the car covers in 0.15 s at its top speed.
         */
        tolerance?: number;
        /** Per second. Too low, and cars that run wide lag; too high, and they overshoot. Default: a quarter of the car's speed. */
        rejoinSpeed?: number;
      };
}

export interface RazorSettings {
  line: NonNullable<RazorOptions['line']>;
  variation: number;
  fade: FadeKind;
  steering: false | (Gains & { lookAhead: number });
  penalty: NonNullable<RazorOptions['penalty']>;
}

const NOT_NEGATIVE: Rule = [(value) => isNumber(value) && value >= 0, 'a number, 0 or more'];
const A_PART: Rule = [(value) => value === false || isObject(value), 'false or an object of options'];

export function readRazorOptions(options: RazorOptions): RazorSettings {
  checkOptions('razor', options, {
    line: [(value) => value === 'ideal' || value === 'centre' || isCourse(value), '"ideal", "centre" or a course'],
    variation: [(value) => isNumber(value) && value >= 0 && value <= 1, 'a number from 0 to 1'],
    fade: [(value) => value === 'two-way' || value === 'three-way', '"two-way" or "three-way"'],
    steering: A_PART,
    penalty: A_PART,
  });
  const { line = 'ideal', variation = 0.25, fade = 'three-way', steering = {}, penalty = {} } = options;
  checkOptions("razor's penalty", penalty || {}, { tolerance: NOT_NEGATIVE, rejoinSpeed: A_POSITIVE_NUMBER });
  checkOptions("razor's steering", steering || {}, {
    lookAhead: A_DURATION,
    proportional: A_POSITIVE_NUMBER,
    integral: NOT_NEGATIVE,
    derivative: NOT_NEGATIVE,
  });
  const { lookAhead = 300, proportional = 6, integral = 1, derivative = 0.1 } = steering || {};
  const gains = { lookAhead, proportional, integral, derivative };
  return { line, variation, fade, steering: steering && gains, penalty: penalty && { ...penalty } };
}
