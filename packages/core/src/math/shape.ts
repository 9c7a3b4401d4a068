/**
 * Makes a constructor of plain objects that have a hidden class to themselves. An object literal shares its class with
 * every like literal in the game, and once one of those has held something other than a number, each write allocates.
 */
export function ownShape<Shape, Values extends unknown[]>(
  fill: (this: Shape, ...values: Values) => void,
): new (
  ...values: Values
) => Shape {
  fill.prototype = Object.prototype;
  return fill as never;
}

/** An array that V8 keeps as bare doubles, as it does its slices. Its values mean nothing. */
export function doubles(length: number): number[] {
  const numbers: number[] = [];
  while (numbers.length < length) numbers.push(Number.NaN);
  return numbers;
}
