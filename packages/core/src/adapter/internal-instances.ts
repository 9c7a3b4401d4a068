// The engine-free part of writing poses to objects, instances and physics bodies. No promise: this may change in any release.
import { demand, isNumber } from '../check.js';
import type { EntityId } from '../types/remotes.js';
import { type BaseInterpolatedGhosts, INTERNALS, type Internals } from './adapter.js';
import { checkBindOptions } from './bindings.js';
import type { IdList } from './instance-writer.js';

export { type Placement, placement } from '../math/placement.js';
export { angleAbout, fromAxisAngle, rotate, turnBetween } from '../math/quaternion.js';
export { bindList, type ListWriter } from './bindings.js';
export { BodyPath } from './body-path.js';
export { InstanceWriter } from './instance-writer.js';
export { enterSpace, keepPivot, local, localize, placeInstance } from './local-space.js';
export type { Frame } from './timeline.js';

export function internalsOf<Target>(ghosts: BaseInterpolatedGhosts, verb = 'bindInstances'): Internals<Target> {
  const internals = (ghosts as { [INTERNALS]?: Internals<Target> } | undefined)?.[INTERNALS];
  demand(!!internals, `the first argument of ${verb}`, 'what createGhosts returned', ghosts);
  return internals;
}

const isSlot = (id: EntityId | null | undefined): boolean =>
  id === null || id === undefined || typeof id === 'string' || isNumber(id);

/** Checks the list and the options of `bindInstances`, for a mesh that draws `count` instances. */
export function checkList(ids: IdList, count: number, options: unknown): void {
  demand(Array.isArray(ids), 'the ids to bind', 'an array', ids);
  demand(ids.length <= count, 'the number of ids to bind', `at most the mesh's ${count} instances`, ids.length);
  const bad = ids.findIndex((id) => !isSlot(id));
  demand(bad < 0, `the id at index ${bad}`, 'a string, a number, or null for none', ids[bad]);
  checkBindOptions('bindInstances', options);
}
