import { createRemotes, type Vec3 } from '@ghostline/core';
import type { Subject } from '@ghostline/lab';
import type { ClipSet, Message } from './clips.js';
import type { NamedLink } from './links.js';
import { poolClips, type StreamScores, scoreClip } from './scores.js';
import { asSubject, draw, type Stream, sendClips } from './streams.js';

export interface UntimedRow {
  link: string;
  untimed: StreamScores;
  line: StreamScores;
  timed: StreamScores;
  /** The clips in which the line has the lower mean error, or the lower worst. */
  lost: string[];
}

const FADE_MS = 50;

const combine = (a: Vec3, b: Vec3, k: number): Vec3 => ({ x: a.x + k * b.x, y: a.y + k * b.y, z: a.z + k * b.z });

/** What a game would write: each message is `latency` old, and `interval` after the last. Corrections fade. */
export function nominalLine({ interval, latency }: Pick<Stream, 'interval' | 'latency'>): Subject<Message> {
  let newest: { arrivedAt: number; position: Vec3; step: Vec3; correction: Vec3 } | undefined;

  function frame(now: number): Vec3 | undefined {
    if (!newest) return undefined;
    const since = now - newest.arrivedAt;
    const ahead = combine(newest.position, newest.step, (since + latency) / interval);
    return combine(ahead, newest.correction, Math.exp(-since / FADE_MS));
  }

  return {
    frame,
    receive({ position }: Message, now: number): void {
      const step = combine(position, newest?.position ?? position, -1);
      const ahead = combine(position, step, latency / interval);
      newest = { arrivedAt: now, position, step, correction: combine(frame(now) ?? ahead, ahead, -1) };
    },
  };
}

export function compareUntimed(set: ClipSet, { name, options }: NamedLink): UntimedRow {
  const streams = sendClips(set, options);
  const scoreEach = (create: (stream: Stream) => Subject<Message>): StreamScores[] =>
    streams.map((stream) => scoreClip(stream.clip, draw(stream, create(stream))));
  const ours = (isTimed: boolean): StreamScores[] =>
    scoreEach(({ latency }) => asSubject(createRemotes({ latency }), isTimed));
  const [untimed, line, timed] = [ours(false), scoreEach(nominalLine), ours(true)];
  const lost = set.clips.flatMap(({ name }, i) => {
    const [mean, worst] = [untimed[i].lag > line[i].lag, untimed[i].worstLag > line[i].worstLag];
    return mean || worst ? [`${name} (${mean && worst ? 'both' : mean ? 'mean' : 'worst'})`] : [];
  });
  return { link: name, untimed: poolClips(untimed), line: poolClips(line), timed: poolClips(timed), lost };
}
