import { centred, gapBetween, type Placement } from '../math.js';
import { gridSlot, RUN_OFF, stationAt, type Track } from '../track/track.js';
import { type Car, stepCar } from './car.js';
import type { Controls } from './controls.js';

/** What decides how a race is driven and scored. */
export interface Rules {
  readonly track: Track;
  readonly laps: number;
  /** Cars are held on the grid up to this tick. */
  readonly startTick: number;
  /** No lap counts after this tick. Null until a car has finished. */
  endTick: number | null;
}

/** A car and its progress: plain data, and all that a step depends on. Times are in ticks. */
export interface Racer extends Car {
  /** Metres along the centre line since the start line, over all laps. */
  distance: number;
  /** The last checkpoint passed, counted from the start line over all laps. */
  checkpoint: number;
  offTrack: boolean;
  /** How often the car has jumped: to a grid, or back to the road. */
  resets: number;
  lapsDone: number;
  lapStart: number;
  lastLap: number | null;
  bestLap: number | null;
  finishTick: number | null;
}

const CHECKPOINT_SPACING = 20;
/** Metres past the centre of a car to its outer wheels, which still grip while they are on the road. */
export const HALF_CAR = 1;
/** Metres of grass on the inside of a bend that still count as passing a checkpoint. */
const LONGEST_CUT = 6;

const checkpointsPerLap = (track: Track): number => Math.round(track.course.length / CHECKPOINT_SPACING);
export const checkpointGap = (track: Track): number => track.course.length / checkpointsPerLap(track);
const atRest = ({ x, z, heading }: Placement): Car => ({ x, z, heading, vx: 0, vz: 0, spin: 0, steer: 0 });

/** The lap that a car is on, from 1. */
export const lapOf = (racer: Racer, { laps }: Rules): number => Math.min(racer.lapsDone + 1, laps);

/** Field by field: it is many times quicker than a spread, and gives every racer one shape, which keeps steps quick. */
export function copyRacer(racer: Racer, out: Racer = {} as Racer): Racer {
  out.x = racer.x;
  out.z = racer.z;
  out.heading = racer.heading;
  out.vx = racer.vx;
  out.vz = racer.vz;
  out.spin = racer.spin;
  out.steer = racer.steer;
  out.distance = racer.distance;
  out.checkpoint = racer.checkpoint;
  out.offTrack = racer.offTrack;
  out.resets = racer.resets;
  out.lapsDone = racer.lapsDone;
  out.lapStart = racer.lapStart;
  out.lastLap = racer.lastLap;
  out.bestLap = racer.bestLap;
  out.finishTick = racer.finishTick;
  return out;
}

/** A car on the grid. One that joins late starts at a later `tick`, and may be given laps. */
export function createRacer(rules: Rules, slot: number, { tick = 0, lapsDone = 0, resets = 0 } = {}): Racer {
  const place = gridSlot(rules.track, slot);
  const distance = place.distance + lapsDone * rules.track.course.length;
  return copyRacer({
    ...atRest(place),
    distance,
    checkpoint: Math.floor(distance / checkpointGap(rules.track)),
    offTrack: false,
    resets,
    lapsDone,
    lapStart: Math.max(tick, rules.startTick),
    lastLap: null,
    bestLap: null,
    finishTick: null,
  });
}

function putBack(racer: Racer, track: Track): void {
  racer.distance = Math.min(racer.distance, racer.checkpoint * checkpointGap(track));
  Object.assign(racer, atRest(stationAt(track, racer.distance)));
  racer.offTrack = false;
  racer.resets++;
}

function hasCut(racer: Racer, track: Track, checkpointDistance: number): boolean {
  const gate = stationAt(track, checkpointDistance);
  const left = (racer.x - gate.x) * Math.cos(gate.heading) - (racer.z - gate.z) * Math.sin(gate.heading);
  const isInsideBend = left * gate.curvature > 0.01;
  return gapBetween(racer, gate) > track.width / 2 + (isInsideBend ? LONGEST_CUT : RUN_OFF);
}

function countLap(racer: Racer, tick: number, rules: Rules): void {
  if (racer.finishTick !== null || tick > (rules.endTick ?? tick)) return;
  racer.lapsDone++;
  racer.lastLap = tick - racer.lapStart;
  racer.bestLap = Math.min(racer.lastLap, racer.bestLap ?? racer.lastLap);
  racer.lapStart = tick;
  if (racer.lapsDone === rules.laps) racer.finishTick = tick;
}

/** Takes a car from `tick - 1` to `tick`, in place. Server and client both run this, so they agree. */
export function stepRacer(racer: Racer, controls: Controls, tick: number, rules: Rules): void {
  if (tick <= rules.startTick) return;
  stepCar(racer, controls, racer.offTrack);
  applyRules(racer, tick, rules);
}

const [position, hint] = [{ x: 0, y: 0, z: 0 }, { near: 0 }];
const projection = { distance: 0, point: { x: 0, y: 0, z: 0 }, gap: 0 };

/** Scores a car that has just moved, in place: its distance, checkpoints and laps, and whether it is put back. */
export function applyRules(racer: Racer, tick: number, rules: Rules): void {
  const { track } = rules;
  position.x = racer.x;
  position.z = racer.z;
  hint.near = racer.distance;
  const { distance, gap } = track.course.project(position, hint, projection);
  racer.distance += centred(distance - racer.distance, track.course.length);
  racer.offTrack = gap > track.width / 2 + HALF_CAR;

  const next = (racer.checkpoint + 1) * checkpointGap(track);
  const isAtCheckpoint = racer.distance >= next;
  if (gap > track.width / 2 + RUN_OFF - HALF_CAR || (isAtCheckpoint && hasCut(racer, track, next))) {
    putBack(racer, track);
  } else if (isAtCheckpoint && ++racer.checkpoint === (racer.lapsDone + 1) * checkpointsPerLap(track)) {
    countLap(racer, tick, rules);
  }
}
