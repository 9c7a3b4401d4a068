// Weighs passes by where each ends up, so that a fork is taken one way, and a crash or a lie is not replayed.
import { clamp } from '../../math/scalar.js';
import { distance, distanceSquared, subtract } from '../../math/vector.js';
import { MOST_PASSES } from './matching.js';
import type { Pass } from './pass.js';
import { addReplay, clearPoint, trailPoint } from './replay.js';

/** A pass that covers less than this share of the furthest one's distance has crashed or stopped. */
const CRASHED = 0.6;
/** A pass that ends this many times further from the most typical one than that one's neighbour took another way. */
const FORKED = 3;

/** How far each pass has moved by the lead. */
const moves = Array.from({ length: MOST_PASSES }, trailPoint);
const start = trailPoint();

/** Sets the weights, which sum to 1, for a lead in seconds. Returns the passes' mean distance from the most typical. */
export function weighPasses(passes: Pass[], lead: number): number {
  const count = passes.length;
  passes[0].weight = 1;
  if (count === 1) return 0;
  let furthest = 0;
  for (let i = 0; i < count; i++) {
    const pass = passes[i];
    const move = moves[i];
    pass.weight = 1;
    addReplay(clearPoint(start), pass, 0);
    addReplay(clearPoint(move), pass, lead);
    subtract(move.position, move.position, start.position);
    move.odometer -= start.odometer;
    pass.weight = pass.worth * (pass.left < lead ? 1e-6 : 1);
    if (pass.left >= lead) furthest = Math.max(furthest, move.odometer);
  }
  for (let i = 0; i < count && furthest > 0; i++) {
    const headway = clamp(moves[i].odometer / (CRASHED * furthest), 0.03, 1);
    passes[i].weight *= headway * headway * headway * headway;
  }

  const typical = moves[mostTypical(passes)].position;
  let neighbour = 0.1 * furthest;
  for (let i = 0; i < count; i++) {
    if (moves[i].position !== typical) neighbour = Math.min(neighbour, distance(moves[i].position, typical));
  }
  const reach = FORKED * (neighbour + 0.01 * furthest);
  let sum = 0;
  let spread = 0;
  for (let i = 0; i < count; i++) {
    const square = distanceSquared(moves[i].position, typical);
    passes[i].weight /= 1 + (square / (reach * reach) || 0) ** 2;
    sum += passes[i].weight;
    spread += passes[i].weight * Math.sqrt(square);
  }
  for (const pass of passes) pass.weight /= sum;
  return spread / sum;
}

/** The pass that ends nearest to the others, by their weights. */
function mostTypical(passes: Pass[]): number {
  let best = 0;
  for (let i = 0, least = Infinity; i < passes.length; i++) {
    let cost = 0;
    for (let j = 0; j < passes.length; j++) cost += passes[j].weight * distance(moves[i].position, moves[j].position);
    if (cost < least) {
      least = cost;
      best = i;
    }
  }
  return best;
}
