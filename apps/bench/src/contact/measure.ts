import type { Vec3 } from '@ghostline/core';
import { gapBetween, type MatchState, TICK_LENGTH, teamOf } from '@ghostline/example-rapier';
import type { Picture } from './client.js';
import { PLAYER, type Recording, RIVAL } from './recording.js';

/** The first frames hold the start of the connection. */
const WARM_UP_FRAMES = 60;
/** In ticks: the time after a hit that is measured, and the time before it that must be uncontested too. */
const AFTER_HIT = 30;
const BEFORE_HIT = 30;
/** In metres: a rival, or its shot, that comes this near the ball or the player contests a hit. */
const CONTEST = 5;
/** In ticks, on each side of a kick-off. The ball jumps 30 m there, which would swamp its other accelerations. */
const KICK_OFF = 30;

export interface Motion {
  /** The mean distance from the truth at the instant drawn, in metres. */
  error: number;
  /** The mean drawn acceleration over the true one. */
  roughness: number;
}

export interface Score extends Record<keyof Picture, Motion> {
  /** The player's uncontested hits: how many, the ball's mean error after them, and the car's deepest overlap with it. */
  hits: { count: number; error: number; overlap: number };
  /** Over all play: the deepest overlap, and the share of frames in which it is 0.5 m or more. */
  overlap: { deepest: number; share: number };
}

export type Run = [recording: Recording, pictures: readonly Picture[]];

const distance = (a: Vec3, b: Vec3): number => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const most = (values: number[]): number => values.reduce((a, b) => Math.max(a, b), 0);
const acceleration = ([a, b, c]: Vec3[]): number =>
  Math.hypot(a.x - 2 * b.x + c.x, a.y - 2 * b.y + c.y, a.z - 2 * b.z + c.z);

export function truePosition(truth: readonly MatchState[], id: string, time: number): Vec3 {
  const tick = Math.floor(time / TICK_LENGTH);
  const [a, b, k] = [truth[tick].bodies[id].position, truth[tick + 1].bodies[id].position, time / TICK_LENGTH - tick];
  return { x: a.x + k * (b.x - a.x), y: a.y + k * (b.y - a.y), z: a.z + k * (b.z - a.z) };
}

const isContested = ({ bodies }: MatchState): boolean =>
  Object.entries(bodies).some(
    ([id, { position }]) =>
      id.includes(teamOf(RIVAL)) && [PLAYER, 'ball'].some((own) => distance(position, bodies[own].position) < CONTEST),
  );

/** The ticks of the player's uncontested hits, judged from the server's states alone. */
export const uncontestedHits = (truth: readonly MatchState[]): number[] =>
  truth
    .filter(({ tick, effects }) => effects.some((effect) => effect.tick === tick && effect.key === `hit ${PLAYER}`))
    .map(({ tick }) => tick)
    .filter((tick) => !truth.slice(Math.max(tick - BEFORE_HIT, 0), tick + AFTER_HIT + 1).some(isContested));

/** The frames that count, each with its tick. */
function measuredFrames({ frames, truth }: Recording): { frame: number; tick: number }[] {
  const kickOffs = truth.filter(({ bodies }) => bodies.ball.values.kickOffIn === 1).map(({ tick }) => tick);
  return frames
    .map(({ drawTime }, frame) => ({ frame, tick: drawTime / TICK_LENGTH }))
    .filter(({ frame, tick }) => frame >= WARM_UP_FRAMES && kickOffs.every((at) => Math.abs(tick - at) > KICK_OFF));
}

/** Pools the frames of several runs. */
export function score(runs: readonly Run[]): Score {
  let count = 0;
  const rows = runs.flatMap(([recording, pictures]) => {
    const { truth, frames } = recording;
    const hits = uncontestedHits(truth);
    count += hits.length;
    return measuredFrames(recording).map(({ frame, tick }) => {
      const lastThree = [frame - 2, frame - 1, frame];
      const compare = (name: keyof Picture, id: string): Record<'error' | 'drawn' | 'real', number> => {
        const drawn = lastThree.map((at) => pictures[at][name].position);
        const real = lastThree.map((at) => truePosition(truth, id, frames[at].drawTime));
        return { error: distance(drawn[2], real[2]), drawn: acceleration(drawn), real: acceleration(real) };
      };
      return {
        player: compare('player', PLAYER),
        rival: compare('rival', RIVAL),
        ball: compare('ball', 'ball'),
        overlap: -gapBetween(pictures[frame].player, pictures[frame].ball.position),
        isAfterHit: hits.some((at) => tick >= at - 1 && tick <= at + AFTER_HIT),
      };
    });
  });
  const motion = (name: keyof Picture): Motion => ({
    error: mean(rows.map((row) => row[name].error)),
    roughness: mean(rows.map((row) => row[name].drawn)) / mean(rows.map((row) => row[name].real)),
  });
  const afterHits = rows.filter(({ isAfterHit }) => isAfterHit);
  const overlaps = rows.map(({ overlap }) => overlap);
  return {
    player: motion('player'),
    rival: motion('rival'),
    ball: motion('ball'),
    hits: {
      count,
      error: mean(afterHits.map(({ ball }) => ball.error)),
      overlap: most(afterHits.map(({ overlap }) => overlap)),
    },
    overlap: { deepest: most(overlaps), share: mean(overlaps.map((overlap) => Number(overlap >= 0.5))) },
  };
}
