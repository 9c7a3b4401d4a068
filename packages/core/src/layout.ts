/** Reserves `size` numbers that start as `initial`, and returns the index of the first. */
export type Reserve = (size?: number, initial?: number) => number;

/**
 * Lets several files keep their numbers in one Float64Array. A number in an object's field takes three times the
 * memory and lies apart from its neighbours, which a crowd pays for in every frame.
 */
export function createLayout(): [reserve: Reserve, create: () => Float64Array] {
  const initials: number[] = [];
  return [
    (size = 1, initial = 0): number => initials.push(...new Array<number>(size).fill(initial)) - size,
    (): Float64Array => new Float64Array(initials),
  ];
}
