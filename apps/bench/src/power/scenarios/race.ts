import { BOT_KINDS, recordBotLaps, TRACK_IDS } from '@ghostline/race-kit';
import { QUIET_RULES } from '@ghostline/race-kit/internal/quiet';
import { type Moment, type Scenario, TICK } from '../scenario.js';
import { gap } from './body.js';

const CARS = 5;
const COUNTDOWN = 5000;
const RESULTS = 8000;

/** The demo's race, on bot laps, from its countdown to the end of its results. */
export function race(seed: number): Scenario {
  const track = TRACK_IDS[seed % TRACK_IDS.length];
  const drives = Array.from(
    { length: CARS },
    (_, id) => recordBotLaps({ track, bot: BOT_KINDS[id % BOT_KINDS.length], seed: seed * CARS + id }).frames,
  );
  const end = (Math.max(...drives.map(({ length }) => length)) * 1000) / 60 + RESULTS;
  const ticks: Moment[][] = [];
  for (let now = -COUNTDOWN; now < end; now += TICK) {
    const index = Math.max(0, Math.round((now * 60) / 1000));
    const moments = drives.map((frames, id): Moment => {
      const { x, z, vx, vz } = frames[Math.min(index, frames.length - 1)];
      const absentFor = index >= frames.length ? end - now : Math.max(0, -now);
      const action = absentFor > 0 ? 'idle' : 'moving';
      return { id, x, y: z, vx, vy: vz, absentFor, action, holdsControl: absentFor === 0, inputs: 0, important: false };
    });
    const racing = moments.filter(({ absentFor }) => absentFor === 0);
    for (const car of racing) {
      car.important = racing.some((other) => other !== car && gap(car, other) <= QUIET_RULES.range);
    }
    ticks.push(moments);
  }
  return { name: `Race, ${CARS} cars`, options: QUIET_RULES, ticks };
}
