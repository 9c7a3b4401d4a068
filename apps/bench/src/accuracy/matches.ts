import { type Match, measure, replayMatch } from '@ghostline/lab';
import type { MatchSet } from '../match-folder.js';
import { onSimulatedClock } from '../peers/colyseus.js';
import { IN_MATCHES, type Setup } from './libraries.js';
import { MATCHES, sendingAt, spreadAt, WARM_UP_MS } from './protocol.js';
import { type Scores, scoreOnce, type Table, tabulate } from './table.js';

/** An interpolator's buffer covers this share of the gaps between snapshots. */
const COVERED_SHARE = 0.95;

/** The time between snapshots that an interpolator must bridge, in ms. Sparse recordings make it longer than the interval. */
export function longGapOf({ runs }: Match): number {
  const slotOf = (time: number): number => Math.floor((time + 0.01) / MATCHES.interval);
  const gaps = runs.flatMap(({ samples }) => {
    const sent = samples.filter(({ time }, i) => i === 0 || slotOf(time) > slotOf(samples[i - 1].time));
    return sent.slice(1).map(({ time }, i) => time - sent[i].time);
  });
  return Float64Array.from(gaps).sort()[Math.floor(COVERED_SHARE * (gaps.length - 1))];
}

/** Rotations are left out, as no rival's step could use them. */
const withoutRotations = ({ name, runs }: Match): Match => ({
  name,
  runs: runs.map((run) => ({
    ...run,
    samples: run.samples.map(({ time, position, velocity }) => ({ time, position, velocity })),
  })),
});

export function compareMatches({ name, matches }: MatchSet): Table {
  const prepared = matches.map((match) => ({ match: withoutRotations(match), gap: longGapOf(match) }));
  const score = (setup: Setup, latency: number): Scores[] =>
    prepared.map(({ match, gap }) => {
      const subject = setup.create({ buffer: gap + spreadAt(latency), course: undefined });
      const played = onSimulatedClock(() => replayMatch(match, subject, sendingAt(latency, MATCHES)));
      return measure(played, { skip: WARM_UP_MS });
    });
  return tabulate(`${name} (${matches.length}), matches`, MATCHES.latencies, IN_MATCHES, scoreOnce(score));
}
