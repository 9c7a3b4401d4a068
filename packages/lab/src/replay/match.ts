import { createRemotes, type RemotesOptions, type Vec3 } from '@ghostline/core';
import { demand } from '../check.js';
import { smallest } from '../maths.js';
import { createPlayback, ROUNDING, readOptions, sendEvery } from './playback.js';
import { checkRun, type Match, type Sample } from './run.js';
import type { Replay, ReplayOptions } from './types.js';

/** Anything that draws many entities, as the result of `createRemotes` does. An id is the run's index in the match. */
export interface MatchSubject {
  /** Takes a snapshot, at the time of the first frame after it arrived. */
  receive(id: number, snapshot: Sample, now: number): unknown;
  /** Starts a frame, after its snapshots have been received. */
  update(now: number): void;
  /** It is not asked before that entity's first snapshot. */
  pose(id: number):
    | {
        /** Where the entity is drawn. */
        readonly position: Readonly<Vec3>;
      }
    | undefined;
  /** The run has ended. */
  remove(id: number): void;
}

/**
 * Sends all the runs of a match to one subject, or to one `createRemotes` with these options, and gives a replay for each.
 * Each run has a link of its own, whose seed is the given one plus the run's index.
 *
 * @example
 * const [match] = loadMatches(['final.csv']);
 * const { meanError, stray } = measure(replayMatch(match, {}, { link: { latency: 150 }, interval: 50 }));
 */
export function replayMatch(
  match: Match,
  subject: MatchSubject | RemotesOptions = {},
  options: Omit<ReplayOptions, 'send'> = {},
): Replay[] {
  const { link, interval, frameRate } = readOptions('replayMatch', options);
  const runs = match?.runs;
  demand(Array.isArray(runs) && runs.length > 0, 'a match', '{ name, runs } with 1 or more runs', match);
  for (const run of runs) checkRun(run);
  const receiver: MatchSubject = 'pose' in subject ? subject : createRemotes(subject);
  const players = runs.map((run, id) => ({
    id,
    start: run.samples[0].time,
    playback: createPlayback(run, sendEvery(interval), { ...link, seed: (link.seed ?? 1) + id }),
  }));
  const origin = smallest(players.map(({ start }) => start));
  /** The next to start is last. */
  const waiting = [...players].sort((a, b) => b.start - a.start || b.id - a.id);
  const playing = new Set<(typeof players)[number]>();

  for (let frame = 0; waiting.length + playing.size > 0; frame++) {
    if (playing.size === 0) {
      const nextStart = waiting[waiting.length - 1].start;
      frame = Math.max(frame, Math.floor(((nextStart - origin) * frameRate) / 1000));
    }
    const time = origin + (frame * 1000) / frameRate;
    while (waiting.length > 0 && waiting[waiting.length - 1].start <= time + ROUNDING) {
      playing.add(waiting.pop() as (typeof players)[number]);
    }
    for (const { id, playback } of playing) playback.advance(time, (sample) => receiver.receive(id, sample, time));
    receiver.update(time);
    for (const player of playing) {
      const { id, playback } = player;
      if (playback.hasReceived) playback.record(time, receiver.pose(id)?.position);
      if (!playback.isOver) continue;
      playing.delete(player);
      if (playback.hasReceived) receiver.remove(id);
    }
  }
  return players.map(({ playback }) => playback.replay);
}
