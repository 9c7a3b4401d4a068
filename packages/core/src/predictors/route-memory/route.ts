// Averages an entity's passes into one route, for one lead, and measures how the entity stands to it.
import { clamp } from '../../math/scalar.js';
import { addScaled, copy, distance, distanceSquared, lerp, rate, subtract, vec3, zero } from '../../math/vector.js';
import { type TrailPoint, trailPoint } from '../../routes/trail.js';
import { intoAxes, steering } from './axes.js';
import type { Kinematics } from './kinematics.js';
import { MOST_PASSES } from './matching.js';
import { type Pass, samplePass } from './pass.js';

/** A pass that covers less than this share of the furthest one's distance has crashed or stopped. */
const CRASHED = 0.6;
/** A pass that ends this many times further from the most typical one than that one's neighbour took another way. */
const FORKED = 3;
/** In seconds. */
const NEXT_MOVE = 0.45;

/** Its vectors are in the entity's axes, and its positions count from its own start, beside the entity. */
export class Route {
  /** At the lead less a step, at the lead, and a step after it. Their odometers count from the start. */
  readonly knots = [trailPoint(), trailPoint(), trailPoint()];
  /** Its velocity and steering where the entity is. */
  readonly velocity = vec3();
  readonly steering = vec3();
  /** How its velocity changes next. An entity that is making the same move early must not make it twice. */
  readonly nextMove = vec3();
  /** The entity's position, velocity and steering, less the route's. */
  readonly offset = vec3();
  readonly velocityGap = vec3();
  readonly steeringGap = vec3();
  /** The same for the mean velocity since the last snapshot. It is older, but free of the faults of sent velocities. */
  readonly chordGap = vec3();
  /** Means over the passes: their distance from the route at the lead, and their mismatch now and lately. */
  spread = 0;
  gap = 0;
  mismatch = 0;
  /** 1 for a single pass, and nearer 0 the more passes share in the route. */
  concentration = 0;
}

const ends = Array.from({ length: MOST_PASSES }, trailPoint);
const weights = new Float64Array(MOST_PASSES);
const [start, before, point] = [trailPoint(), trailPoint(), trailPoint()];
const [shift, earlier, later] = [vec3(), vec3(), vec3()];

/** Sets `weights`, which sum to 1, and `ends`: how far each pass has moved by the lead. */
function weigh(passes: Pass[], lead: number): void {
  const count = passes.length;
  let furthest = 0;
  for (let i = 0; i < count; i++) {
    const end = ends[i];
    samplePass(passes[i], lead, end);
    subtract(end.position, end.position, passes[i].start.position);
    end.odometer -= passes[i].start.odometer;
    weights[i] = passes[i].worth * (passes[i].left < lead ? 1e-6 : 1);
    if (passes[i].left >= lead) furthest = Math.max(furthest, end.odometer);
  }
  for (let i = 0; i < count; i++) {
    const share = furthest > 0 ? clamp(ends[i].odometer / (CRASHED * furthest), 0, 1) : 1;
    weights[i] *= share * share * share * share + 1e-6;
  }
  const best = mostTypical(count);
  let neighbour = Infinity;
  for (let i = 0; i < count; i++) {
    if (i !== best) neighbour = Math.min(neighbour, distance(ends[i].position, ends[best].position));
  }
  const reach = FORKED * (Math.min(neighbour, 0.1 * furthest) + 0.01 * furthest);
  let sum = 0;
  for (let i = 0; i < count; i++) {
    const away = distanceSquared(ends[i].position, ends[best].position) / (reach * reach) || 0;
    weights[i] /= 1 + away * away;
    sum += weights[i];
  }
  for (let i = 0; i < count; i++) weights[i] /= sum;
}

/** The pass that ends nearest to the others, by their weights. */
function mostTypical(count: number): number {
  let best = 0;
  for (let i = 0, least = Infinity; i < count; i++) {
    let cost = 0;
    for (let j = 0; j < count; j++) cost += weights[j] * distance(ends[i].position, ends[j].position);
    if (cost < least) {
      least = cost;
      best = i;
    }
  }
  return best;
}

/** Adds the part of the pass at `index` to a mean, which the first pass begins. */
function accumulate(sum: TrailPoint, part: TrailPoint, index: number): void {
  const weight = weights[index];
  const { position: p, velocity: v } = sum;
  if (index === 0) p.x = p.y = p.z = v.x = v.y = v.z = sum.odometer = 0;
  p.x += part.position.x * weight;
  p.y += part.position.y * weight;
  p.z += part.position.z * weight;
  v.x += part.velocity.x * weight;
  v.y += part.velocity.y * weight;
  v.z += part.velocity.z * weight;
  sum.odometer += part.odometer * weight;
}

function meanAt(out: TrailPoint, passes: Pass[], seconds: number): void {
  for (let i = 0; i < passes.length; i++) {
    samplePass(passes[i], seconds, point);
    accumulate(out, point, i);
  }
}

/** `lead` and `step` are in seconds. There is at least one pass. */
export function averagePasses(route: Route, passes: Pass[], now: Kinematics, lead: number, step: number): void {
  const { axes, lag } = now;
  const [first, middle, last] = route.knots;
  weigh(passes, lead);
  route.spread = route.gap = route.mismatch = route.concentration = 0;
  for (let i = 0; i < passes.length; i++) {
    accumulate(start, passes[i].start, i);
    accumulate(middle, ends[i], i);
    route.gap += weights[i] * passes[i].gap;
    route.mismatch += weights[i] * passes[i].mismatch;
    route.concentration += weights[i] * weights[i];
  }
  for (let i = 0; i < passes.length; i++) route.spread += weights[i] * distance(ends[i].position, middle.position);

  addScaled(middle.position, middle.position, start.position, 1);
  middle.odometer += start.odometer;
  meanAt(first, passes, lead - step);
  meanAt(last, passes, lead + step);
  for (const knot of route.knots) {
    intoAxes(knot.position, axes, subtract(shift, knot.position, start.position));
    intoAxes(knot.velocity, axes, knot.velocity);
    knot.odometer -= start.odometer;
  }

  meanAt(before, passes, NEXT_MOVE);
  intoAxes(route.nextMove, axes, subtract(shift, before.velocity, start.velocity));

  // The route is read at the same two moments as the entity's last two velocities.
  const span = Math.max(lag + now.elapsed, now.span);
  meanAt(before, passes, -span);
  intoAxes(earlier, axes, before.velocity);
  lerp(later, intoAxes(route.velocity, axes, start.velocity), earlier, lag / span);
  intoAxes(route.offset, axes, subtract(shift, now.position, start.position));
  // The sample is `lag` too early for the chord.
  rate(shift, addScaled(shift, before.position, before.velocity, span - now.span), start.position, now.span);
  intoAxes(route.chordGap, axes, subtract(shift, now.chord, shift));
  if (now.hasSentVelocity) subtract(route.velocityGap, now.travel, later);
  else copy(route.velocityGap, route.chordGap);
  if (now.elapsed > 0) steering(route.steering, earlier, later, now.elapsed);
  else zero(route.steering);
  subtract(route.steeringGap, now.steering, route.steering);
}
