import {
  buildStrategies,
  createSender,
  deadReckoning,
  errorThreshold,
  hybridStrategy,
  type Predictor,
} from '@ghostline/core';
import { type DriveSet, endOf, laterLapsFrom, type Sample } from '../../drives.js';
import type { Claim, Evidence, Finding } from '../claim.js';

const THRESHOLD = 2;

/** Packets over the later laps of a set, by sender. */
interface Counts {
  seconds: number;
  reckoning: number;
  /** With strategies from every other lap of the track, whoever drove it. */
  otherLaps: number;
  /** With strategies from nothing but the same drive's earlier laps. */
  earlierLaps: number;
}

function packets(samples: readonly Sample[], predictor: Predictor): number {
  const sender = createSender({ predictor, rule: errorThreshold({ distance: THRESHOLD }) });
  return samples.filter((sample) => sender.update(sample)).length;
}

function count({ drives }: DriveSet): Counts {
  const counts = { seconds: 0, reckoning: 0, otherLaps: 0, earlierLaps: 0 };
  for (const drive of drives) {
    const others = drives
      .filter((other) => other !== drive && other.track === drive.track)
      .map(({ samples }) => samples);
    const lap = endOf(drive) / drive.laps;
    const between = (from: number, to: number): Sample[] =>
      drive.samples.filter(({ time }) => time >= from && time < to);
    for (let from = laterLapsFrom(drive) ?? Infinity; from < endOf(drive) - 1000; from += lap) {
      const [earlier, scored, later] = [between(0, from), between(from, from + lap), between(from + lap, Infinity)];
      const sentWith = (runs: Sample[][]): number =>
        packets(scored, hybridStrategy({ strategies: buildStrategies(runs) }));
      counts.seconds += (Math.min(from + lap, endOf(drive)) - from) / 1000;
      counts.reckoning += packets(scored, deadReckoning({ algorithm: 2 }));
      counts.otherLaps += sentWith([earlier, later, ...others]);
      counts.earlierLaps += sentWith([earlier]);
    }
  }
  return counts;
}

const counted = new WeakMap<DriveSet, Counts>();

const judge =
  (sender: 'otherLaps' | 'earlierLaps', holds: (share: number) => boolean) =>
  ({ sets }: Evidence): Finding[] =>
    sets.flatMap((set) => {
      const counts = counted.get(set) ?? count(set);
      counted.set(set, counts);
      if (counts.seconds === 0) return [];
      const share = counts[sender] / counts.reckoning;
      const [ours, theirs] = [counts[sender], counts.reckoning].map((sent) => (sent / counts.seconds).toFixed(2));
      const measurements = `${ours} packets/s against algorithm 2's ${theirs}: ${(100 * share).toFixed(1)}%`;
      return { on: set.name, measurements, holds: holds(share) };
    });

export const PACKET_CLAIMS: readonly Claim[] = [
  {
    source: 'Hybrid Strategy Model',
    statement:
      "With strategies from the driver's own earlier laps alone, it sends fewer packets than dead reckoning at 2 m",
    isTarget: false,
    measure: judge('earlierLaps', (share) => share < 1),
  },
  {
    source: 'Hybrid Strategy Model',
    statement: "With strategies from the track's other laps, it sends at most half the packets of algorithm 2 at 2 m",
    isTarget: true,
    measure: judge('otherLaps', (share) => share <= 0.5),
  },
];
