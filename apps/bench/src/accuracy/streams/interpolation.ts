import { createInterpolator } from '@ghostline/core';
import type { Subject } from '@ghostline/lab';
import { onSimulatedClock } from '../../peers/colyseus.js';
import type { Clip, ClipSet, Message } from './clips.js';
import { RIVALS } from './interpolators.js';
import type { NamedLink } from './links.js';
import { poolClips, scoreClip, strayOf } from './scores.js';
import { asSubject, type Drawn, draw, type Stream, sendClips } from './streams.js';

export type Scores = Record<'lag' | 'judder' | 'stray', number>;
export type RivalScores = Scores & { buffer: number; settings: string };

export interface InterpolationRow {
  link: string;
  ours: Scores;
  /** For each of `RIVALS`: its least lag with no more judder than ours or, if it has none, its least judder. */
  rivals: RivalScores[];
}

type Create = (stream: Stream) => Subject<Message>;
type Trial<Variant> = Omit<Scores, 'stray'> & { variant: Variant; buffer: number };

/** Between the last buffer that is too rough and the next, the search halves this often. */
const HALVINGS = 5;

/** Sweeps each variant's buffer for the least lag at which the judder is at most `judder`. */
export function matchJudder<Variant>(
  judder: number,
  buffers: readonly number[],
  variants: readonly Variant[],
  attempt: (variant: Variant, buffer: number) => Omit<Scores, 'stray'>,
): Trial<Variant> {
  let best: Trial<Variant> | undefined;
  let smoothest: Trial<Variant> | undefined;
  for (const variant of variants) {
    let [low, high] = [0, Infinity];
    const probe = (buffer: number): void => {
      const trial = { ...attempt(variant, buffer), variant, buffer };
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
  return (best ?? smoothest) as Trial<Variant>;
}

export function compareInterpolation(set: ClipSet, { name, options }: NamedLink, isTimed: boolean): InterpolationRow {
  const streams = sendClips(set, options);
  const play = <Score>(create: Create, score: (clip: Clip, drawn: Drawn) => Score): Score[] =>
    onSimulatedClock(() => streams.map((stream) => score(stream.clip, draw(stream, create(stream)))));
  const stray = (create: Create): number => play(create, strayOf).reduce((sum, each) => sum + each) / streams.length;

  const ghostline: Create = () => asSubject(createInterpolator(), isTimed);
  const ours = { ...poolClips(play(ghostline, scoreClip)), stray: stray(ghostline) };
  const rivals = RIVALS.map(({ buffers, variants }): RivalScores => {
    const lengths = buffers.map((intervals) => intervals * set.interval);
    const { variant, ...best } = matchJudder(ours.judder, lengths, variants(isTimed), ({ create }, buffer) =>
      poolClips(play((stream) => create(stream, buffer), scoreClip)),
    );
    return { ...best, settings: variant.settings, stray: stray((stream) => variant.create(stream, best.buffer)) };
  });
  return { link: name, ours, rivals };
}
