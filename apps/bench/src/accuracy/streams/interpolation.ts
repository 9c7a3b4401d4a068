import { createInterpolator } from '@ghostline/core';
import type { Subject } from '@ghostline/lab';
import { onSimulatedClock } from '../../peers/colyseus.js';
import type { ClipSet, Message } from './clips.js';
import { RIVALS, type Variant } from './interpolators.js';
import type { NamedLink } from './links.js';
import { poolClips, type StreamScores, scoreClip } from './scores.js';
import { asSubject, draw, type Stream, sendClips } from './streams.js';

/** A peer at one setting. */
export interface Trial extends StreamScores {
  buffer: number;
  settings: string;
}

export interface InterpolationRow {
  link: string;
  ours: StreamScores;
  /** For each of `RIVALS`: its least lag with no more judder than ours or, if it has none, its least judder. */
  rivals: Trial[];
}

/** Between the last buffer that is too rough and the next, the search halves this often. */
const HALVINGS = 5;

const scoreAll = (streams: readonly Stream[], create: (stream: Stream) => Subject<Message>): StreamScores =>
  poolClips(streams.map((stream) => scoreClip(stream.clip, draw(stream, create(stream)))));

/** Sweeps each variant's buffer for the least lag at which the judder is at most `judder`. */
export function matchJudder<Choice>(
  judder: number,
  buffers: readonly number[],
  variants: readonly Choice[],
  attempt: (variant: Choice, buffer: number) => Trial,
): Trial {
  let best: Trial | undefined;
  let smoothest: Trial | undefined;
  for (const variant of variants) {
    let [low, high] = [0, Infinity];
    const probe = (buffer: number): void => {
      const trial = attempt(variant, buffer);
      if (!smoothest || trial.judder < smoothest.judder) smoothest = trial;
      const isNearer = !best || trial.lag < best.lag;
      if (trial.judder <= judder && isNearer) best = trial;
      if (trial.judder <= judder) high = buffer;
      else if (isNearer) low = buffer;
      // It is too rough and already too late, so no buffer of this variant can win.
      else [low, high] = [buffer, buffer];
    };
    for (const buffer of buffers) if (high === Infinity) probe(buffer);
    for (let i = 0; i < HALVINGS && low < high && high < Infinity; i++) probe((low + high) / 2);
  }
  return (best ?? smoothest) as Trial;
}

export function compareInterpolation(set: ClipSet, { name, options }: NamedLink, isTimed: boolean): InterpolationRow {
  const streams = sendClips(set, options);
  const ours = scoreAll(streams, () => asSubject(createInterpolator(), isTimed));
  const attempt = ({ create, settings }: Variant, buffer: number): Trial => ({
    ...onSimulatedClock(() => scoreAll(streams, (stream) => create(stream, buffer))),
    buffer,
    settings,
  });
  const rivals = RIVALS.map(({ buffers, variants }) =>
    matchJudder(
      ours.judder,
      buffers.map((intervals) => intervals * set.interval),
      variants(isTimed),
      attempt,
    ),
  );
  return { link: name, ours, rivals };
}
