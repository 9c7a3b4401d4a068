import { motion } from '../math/motion.js';
import { vec3 } from '../math/vector.js';
import { memoryOf } from '../predictors/route-memory/store/routes.js';
import type { Course } from '../types/course.js';
import type { DebugLine } from '../types/remotes.js';
import type { Entity } from './entity.js';
import { easeTime } from './silence.js';
import { Frame } from './state.js';
import type { World } from './world.js';

export const LINE_KINDS: readonly DebugLine['kind'][] = ['course', 'route', 'snapshots', 'prediction'];

/** A prediction is shown from its snapshot to this far past the draw time. */
const LOOK_AHEAD_MS = 1000;
const PREDICTION_STEPS = 32;

export function courseLine({ points, closed }: Course): DebugLine {
  return { kind: 'course', points: (closed ? [...points, points[0]] : points).map(({ x, y, z }) => vec3(x, y, z)) };
}

export function routeLines({ routes }: World): DebugLine[] {
  return memoryOf(routes)
    .trails()
    .map((rows) => ({ kind: 'route', points: rows.map(([, x, y, z]) => vec3(x, y, z)) }));
}

export function snapshotLine({ id, history }: Entity): DebugLine {
  const points = Array.from({ length: history.length }, (_, i) => history.position(history.length - 1 - i, vec3()));
  return { kind: 'snapshots', id, points };
}

export function predictionLine(entity: Entity, lastDrawTime: number): DebugLine {
  const span = Math.max(0, entity.diagnose(lastDrawTime).age) + LOOK_AHEAD_MS;
  const { state, drawing, history } = entity;
  const points = Array.from({ length: PREDICTION_STEPS + 1 }, (_, step) => {
    const out = motion();
    state[Frame.ShownTime] = history.time(0) + (span * step) / PREDICTION_STEPS;
    easeTime(state);
    drawing.tracker.sample(state[Frame.EasedTime], out);
    return out.position;
  });
  return { kind: 'prediction', id: entity.id, points };
}
