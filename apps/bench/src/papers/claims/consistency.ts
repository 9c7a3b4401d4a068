import { inconsistencyRate } from '@ghostline/lab';
import type { LinkSettings } from '@ghostline/lab/link';
import { createDuel, type Driver, type Progress, type Scheme, TICK_MS } from '@ghostline/race-kit/internal/duel';
import { type Drive, type DriveSet, endOf } from '../../drives.js';
import type { Claim, Evidence, Finding } from '../claim.js';

const DELTA = 150;
const TIE_BAND = 0.01;
const HEATS = 6;
const HEAT_MS = 60_000;
const STEADY = { latency: 100, loss: 0.05 };
/** Delays spread evenly from 17 to 183 ms, so a fifth miss Δ. Each finding gives the measured share. */
const JITTERY = { ...STEADY, jitter: 250 / 3 };

const SCHEMES = {
  neither: { delta: undefined, deadReckoning: false },
  delta: { delta: DELTA, deadReckoning: false },
  reckoning: { delta: undefined, deadReckoning: true },
  both: { delta: DELTA, deadReckoning: true },
} satisfies Record<string, Scheme>;

type Rates = Record<keyof typeof SCHEMES | 'discarded', number>;

/** A drive laid out on a straight, with all of its braking and acceleration. */
function paceOf({ samples }: Drive): Driver {
  const speeds = samples.map(({ velocity: { x, y, z } }) => Math.hypot(x, y, z));
  let [i, covered] = [0, 0];
  const after = (ms: number): Progress => {
    const speed = speeds[i] + ((speeds[i + 1] - speeds[i]) * ms) / (samples[i + 1].time - samples[i].time || 1);
    return { distance: covered + ((speeds[i] + speed) * ms) / 2000, speed };
  };
  return (time: number): Progress => {
    for (; i < samples.length - 2 && samples[i + 1].time <= time; i++) {
      covered = after(samples[i + 1].time - samples[i].time).distance;
    }
    return after(time - samples[i].time);
  };
}

function run({ drives }: DriveSet, link: Partial<LinkSettings>, scheme: Scheme): { rate: number; discarded: number } {
  const leads: number[][] = [[], []];
  let [arrived, discarded] = [0, 0];
  for (let heat = 0; heat < HEATS; heat++) {
    const drive = drives[Math.floor((heat * drives.length) / HEATS)];
    const duel = createDuel({ ...scheme, link, seed: heat + 1, pace: paceOf(drive) });
    for (let time = 0; time < Math.min(HEAT_MS, endOf(drive)); time += TICK_MS) {
      for (const [i, [first, second]] of duel.step()?.views.entries() ?? []) leads[i].push(first - second);
    }
    arrived += duel.stats.arrived;
    discarded += duel.stats.discarded;
  }
  return { rate: inconsistencyRate(leads[0], leads[1], TIE_BAND), discarded: discarded / arrived };
}

const measured = new Map<string, Rates>();

function ratesOf(set: DriveSet, link: Partial<LinkSettings>): Rates {
  const key = JSON.stringify([set.name, link]);
  const known = measured.get(key);
  if (known) return known;
  const [neither, delta, reckoning, both] = Object.values(SCHEMES).map((scheme) => run(set, link, scheme));
  const rates = {
    neither: neither.rate,
    delta: delta.rate,
    reckoning: reckoning.rate,
    both: both.rate,
    discarded: both.discarded,
  };
  measured.set(key, rates);
  return rates;
}

const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

const judge =
  (link: Partial<LinkSettings>, holds: (rates: Rates) => boolean) =>
  ({ sets }: Evidence): Finding[] =>
    sets.map((set) => {
      const rates = ratesOf(set, link);
      const { neither, delta, reckoning, both, discarded } = rates;
      const schemes = `neither ${percent(neither)}, Δ ${percent(delta)}, reckoning ${percent(reckoning)}, both ${percent(both)}`;
      const late = discarded > 0 ? `; ${Math.round(100 * discarded)}% of messages miss Δ` : '';
      return { on: set.name, measurements: `inconsistent frames: ${schemes}${late}`, holds: holds(rates) };
    });

export const CONSISTENCY_CLAIMS: readonly Claim[] = [
  {
    source: 'Δ-causality',
    statement: 'Under delay and loss, Δ-causality with dead reckoning is the most consistent of the four schemes',
    isTarget: false,
    measure: judge(STEADY, ({ neither, delta, reckoning, both }) => both < Math.min(neither, delta, reckoning)),
  },
  {
    source: 'Δ-causality',
    statement: 'At 100 ms, 5% loss and Δ = 150 ms, both together have at most a tenth of the inconsistency of neither',
    isTarget: true,
    measure: judge(STEADY, ({ neither, both }) => neither > 0 && both <= neither / 10),
  },
  {
    source: 'Δ-causality',
    statement: 'When jitter makes a fifth of the messages miss Δ, both together are more consistent than either alone',
    isTarget: true,
    measure: judge(JITTERY, ({ delta, reckoning, both }) => both < Math.min(delta, reckoning)),
  },
];
