import type { Vec3 } from '@ghostline/core';
import { type Run, replay } from '@ghostline/lab';
import type { DriveSet } from '../../drives.js';
import type { MatchSet } from '../../match-folder.js';
import { LAPS, MATCHES } from '../protocol.js';

/** A true position, which is also all that a message holds. */
export interface Message {
  time: number;
  position: Vec3;
}

/** A stretch of one entity's motion, from time 0: at each frame, and at each tick of its sender. */
export interface Clip {
  name: string;
  frames: Message[];
  messages: Message[];
}

/** Clips whose results are pooled. */
export interface ClipSet {
  name: string;
  /** The time between messages, in ms. */
  interval: number;
  clips: Clip[];
}

/** No display keeps step with a server. At 60, every message would fall at the same point of a frame. */
export const FRAME_RATE = 61;
const CLIP_MS = 24_000;

function resample(run: Run, rate: number): Message[] {
  const idle = { receive: (): void => {}, frame: (): Vec3 => run.samples[0].position };
  return replay(run, idle, { frameRate: rate }).frames.map(({ time, truth }) => ({ time, position: truth }));
}

export function cutClips(name: string, interval: number, runs: readonly Run[], ms = CLIP_MS): ClipSet {
  const clips = runs.map(({ name, samples }): Clip => {
    const rebased = samples.map(({ time, position }) => ({ time: time - samples[0].time, position }));
    const run = { name, samples: rebased.filter(({ time }) => time <= ms) };
    return { name, frames: resample(run, FRAME_RATE), messages: resample(run, 1000 / interval) };
  });
  return { name, interval, clips };
}

const lengthOf = ({ samples }: Run): number => samples[samples.length - 1].time - samples[0].time;
const longest = (name: string, runs: readonly Run[]): Run => ({
  ...runs.reduce((a, b) => (lengthOf(b) > lengthOf(a) ? b : a)),
  name,
});

/** One clip of each dataset: the start of its longest drive or life. */
export function chooseClips(laps: readonly DriveSet[], matches: readonly MatchSet[]): ClipSet[] {
  const drives = laps.map(({ name, drives }) => longest(name, drives));
  const lives = matches.map(({ name, matches }) =>
    longest(
      name,
      matches.flatMap(({ runs }) => runs),
    ),
  );
  return [cutClips('Laps', LAPS.interval, drives), cutClips('Matches', MATCHES.interval, lives)].filter(
    ({ clips }) => clips.length > 0,
  );
}
