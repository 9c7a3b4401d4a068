// Weights passes by where each ends up, so that a fork is taken one way, and a crash or a lie is not replayed.
import { clamp } from '../../../math/scalar.js';
import { distance, distanceSquared, subtract, type Vec3 } from '../../../math/vector.js';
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
export function setWeights(passes: Pass[], lead: number): number {
  passes[0].weight = 1;
  if (passes.length === 1) return 0;
  let furthest = 0;
  for (let i = 0; i < passes.length; i++) {
    const pass = passes[i];
    const move = moves[i];
    pass.weight = 1;
    addReplay(clearPoint(start), pass, 0);
    addReplay(clearPoint(move), pass, lead);
    subtract(move.position, move.position, start.position);
    move.odometer -= start.odometer;
    pass.weight = pass.score * (pass.left < lead ? 1e-6 : 1);
    if (pass.left >= lead) furthest = Math.max(furthest, move.odometer);
  }
  if (furthest > 0) fadeCrashes(passes, furthest);
  const typical = moves[mostTypical(passes)].position;
  fadeForks(passes, typical, furthest);

  let sum = 0;
  let spread = 0;
  for (let i = 0; i < passes.length; i++) {
    sum += passes[i].weight;
    spread += passes[i].weight * distance(moves[i].position, typical);
  }
  for (const pass of passes) pass.weight /= sum;
  return spread / sum;
}

function fadeCrashes(passes: Pass[], furthest: number): void {
  for (let i = 0; i < passes.length; i++) {
    const headway = clamp(moves[i].odometer / (CRASHED * furthest), 0.03, 1);
    passes[i].weight *= headway * headway * headway * headway;
  }
}

function fadeForks(passes: Pass[], typical: Vec3, furthest: number): void {
  let neighbour = 0.1 * furthest;
  for (let i = 0; i < passes.length; i++) {
    if (moves[i].position !== typical) neighbour = Math.min(neighbour, distance(moves[i].position, typical));
  }
  const reach = FORKED * (neighbour + 0.01 * furthest);
  for (let i = 0; i < passes.length; i++) {
    passes[i].weight /= 1 + (distanceSquared(moves[i].position, typical) / (reach * reach) || 0) ** 2;
  }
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
