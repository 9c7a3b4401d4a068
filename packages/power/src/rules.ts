import { type checkOptions, demand } from '@ghostline/core/internal/check';

type Rule = Parameters<typeof checkOptions>[2][string];

/** What is known of the game: everything; the player's input and actions; or their input alone. */
export type Variant = 'full' | 'secured' | 'black-box';

export const isFiniteNumber = (value: unknown): value is number => Number.isFinite(value);
export const isAmount = (value: unknown): value is number => isFiniteNumber(value) && value >= 0;
export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

export const oneOf = (...names: string[]): Rule => [
  (value) => names.includes(value as string),
  `one of ${names.map((name) => `"${name}"`).join(', ')}`,
];

export const A_VARIANT: Rule = oneOf('full', 'secured', 'black-box');
export const A_BOOLEAN: Rule = [(value) => typeof value === 'boolean', 'true or false'];
export const A_FUNCTION: Rule = [(value) => typeof value === 'function', 'a function'];
export const A_DURATION: Rule = [isAmount, 'a number of ms, 0 or more'];
export const A_POSITIVE_NUMBER: Rule = [(value) => isAmount(value) && value > 0, 'a number above 0'];
export const A_COUNT: Rule = [
  (value) => isAmount(value) && Number.isInteger(value) && value > 0,
  'a whole number above 0',
];

export function demandTime(now: number): void {
  demand(isFiniteNumber(now), 'now', 'a time in ms', now);
}
