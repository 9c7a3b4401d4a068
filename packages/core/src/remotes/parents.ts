import { enterFrame, leaveFrame, type Placement, placement } from '../math/placement.js';
import type { World } from './world.js';

/** The longest chain of parents that is followed. */
export const MOST_ANCESTORS = 32;

/** What is known of an entity that may be another's parent. */
export interface Ancestor {
  /** That of its newest snapshot. */
  readonly parent: string | undefined;
  /** Writes its frame, in that of its own parent, `ago` ms before its present at `drawTime`. */
  locate(drawTime: number, ago: number, out: Placement): void;
}

export type FindAncestor = (id: string) => Ancestor | undefined;

/** The id, its parent's, and so on, up to the first that is unknown or has no parent. */
function lineOf(find: FindAncestor, id: string | undefined): string[] {
  const line: string[] = [];
  for (let next = id; next !== undefined && line.length <= MOST_ANCESTORS; next = find(next)?.parent) line.push(next);
  return line;
}

/** Whether `id` would ride on itself, or on too long a chain. */
export function isCycle(find: FindAncestor, id: string, parent: string): boolean {
  const line = lineOf(find, parent);
  return line.includes(id) || line.length > MOST_ANCESTORS;
}

const frame = placement();

/**
 * Takes a placement, in place, from one parent's frame into another's, as those were `ago` ms before `drawTime`.
 * Returns false if one of them is unknown.
 */
export function changeFrame(
  out: Placement,
  [from, to]: [from: string | undefined, to: string | undefined],
  { find, world }: { find: FindAncestor; world: Pick<World, 'wrapping'> },
  drawTime: number,
  ago: number,
): boolean {
  const [up, down] = [lineOf(find, from), lineOf(find, to).reverse()];
  return [...up, ...down].every((id, index) => {
    const ancestor = find(id);
    ancestor?.locate(drawTime, ago, frame);
    if (index === up.length) world.wrapping.unwrap(out.position, frame.position);
    (index < up.length ? leaveFrame : enterFrame)(out, frame);
    return ancestor !== undefined;
  });
}
