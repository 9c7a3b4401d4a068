// What the inspector needs of core. No promise: this may change in any release.
export { A_BOOLEAN, isNumber, isObject, type Rule, readVector } from './check.js';
export { enterFrame, leaveFrame, type Placement } from './math/placement.js';
export { quat } from './math/quaternion.js';
export { addScaled, distance, lerp, vec3 } from './math/vector.js';
export type { EntityContext } from './remotes/entity.js';
export { INSPECTION, type Inspection } from './remotes/inspection.js';
export { createObservation } from './remotes/observation.js';
export { isId, readSnapshot } from './remotes/validate.js';
export { DrawTimeline } from './timing/index.js';
