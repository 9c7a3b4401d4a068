// Maths that knows nothing of networks. Results go into an `out` argument, so that a frame allocates nothing.
//
//   scalar.ts, vector.ts, quaternion.ts, motion.ts   the values, and operations on them
//   hermite.ts, keyframes.ts                         a curve between two snapshots, and through many
//   placement.ts                                     a position with a rotation, and frames of reference
//   wrapping.ts                                      worlds whose edges meet
//   banded.ts                                        a linear solver, for the ideal line
//   shape.ts                                         objects and arrays whose numbers V8 keeps unboxed
export type { Motion, Trajectory } from './motion.js';
export type { Quat, RotationLike } from './quaternion.js';
export type { Vec3, VectorLike } from './vector.js';
