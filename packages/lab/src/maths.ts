import type { Vec3 } from '@ghostline/core';

export const AXES = ['x', 'y', 'z'] as const;
export type Axis = (typeof AXES)[number];

export const distance = (a: Vec3, b: Vec3): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);
export const magnitude = ({ x, y, z }: Vec3): number => Math.sqrt(x * x + y * y + z * z);
export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
export const mean = (values: readonly number[]): number => sum(values) / values.length;
export const largest = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), -Infinity);
export const smallest = (values: readonly number[]): number => values.reduce((a, b) => Math.min(a, b), Infinity);

export const quantile = (values: ArrayLike<number>, share: number): number =>
  new Float64Array(values).sort()[Math.floor(share * (values.length - 1))];

/** What `measure` makes of each item and the one after it. */
export const betweenNeighbours = <Item, Result>(
  items: readonly Item[],
  measure: (earlier: Item, later: Item) => Result,
): Result[] => items.slice(1).map((later, i) => measure(items[i], later));

/** The axis along which the points spread least: up, in most games. A tie goes to z, then y. */
export function flattestAxis(points: readonly Vec3[]): Axis {
  const [x, y, z] = AXES.map((axis) => {
    const values = points.map((point) => point[axis]);
    return largest(values) - smallest(values);
  });
  if (z <= x && z <= y) return 'z';
  return y <= x ? 'y' : 'x';
}
