import { bearing, beside, clamp, gapBetween, mix, wrapAngle } from '../math.js';
import { between, type Random, seededRandom } from '../random.js';
import { type Car, forwardSpeed, sideSpeed, spinAtFullLock } from '../sim/car.js';
import type { Controls } from '../sim/controls.js';
import type { Racer } from '../sim/racer.js';
import { TICK_RATE, ticksIn } from '../sim/ticks.js';
import { stationIndex, type Track } from '../track/track.js';
import { findClearance, keepClear } from './avoidance.js';
import { type BotKind, type Mistake, STYLES, type Style } from './kinds.js';
import { makePlan, planFor } from './plan.js';

/** Chooses the controls for a car's next tick. Call it once a tick. It avoids the cars in `traffic`, if given. */
export type Driver = (racer: Readonly<Racer>, traffic?: readonly Readonly<Car>[]) => Controls;

const MISTAKE_SECONDS: Record<Mistake, number> = { late: 0.7, lift: 0.9, swerve: 0.25 };
/** How often a bot that steers as with keys changes its mind. */
const KEY_TICKS = 5;

/** A value from −1 to 1 that drifts to a new target every few seconds, so that no two laps are alike. */
function createMood(random: Random): () => number {
  let value = 0;
  let target = 0;
  let ticksLeft = 0;
  return () => {
    if (ticksLeft-- <= 0) {
      target = between(random, -1, 1);
      ticksLeft = ticksIn(between(random, 2, 5));
    }
    value = mix(value, target, 1.5 / TICK_RATE);
    return value;
  };
}

/** The steering that puts a car on an arc through the point `left` of the centre line, some way ahead. */
function pursue(racer: Racer, track: Track, speed: number, left: (station: number) => number): number {
  const station = stationIndex(track, racer.distance + 6 + 0.36 * speed);
  const room = track.width / 2 - 1;
  const aim = beside(track.stations[station], clamp(left(station), -room, room));
  const travel = racer.heading + 0.5 * Math.atan2(sideSpeed(racer), speed);
  const turn = clamp(wrapAngle(bearing(racer, aim) - travel), -Math.PI / 2, Math.PI / 2);
  return clamp((-2.2 * speed * Math.sin(turn)) / gapBetween(racer, aim) / spinAtFullLock(speed), -1, 1);
}

/** A driver of the given kind or style. The same seed drives the same race. */
export function createBot(track: Track, kind: BotKind | Style, seed: number): Driver {
  const style = typeof kind === 'string' ? STYLES[kind] : kind;
  const { offsets, speeds } = typeof kind === 'string' ? planFor(track, kind) : makePlan(track, style);
  const random = seededRandom(seed);
  const lineMood = createMood(random);
  const paceMood = createMood(random);
  let ticks = 0;
  let key = 0;
  let mistake = { kind: style.mistakes[0], until: 0, side: 1 };

  return (racer, traffic) => {
    const speed = Math.max(forwardSpeed(racer), 1);
    if (++ticks > mistake.until && speed > 15 && random() < 1 / ticksIn(style.secondsPerMistake)) {
      const chosen = style.mistakes[Math.floor(random() * style.mistakes.length)];
      mistake = { kind: chosen, until: ticks + ticksIn(MISTAKE_SECONDS[chosen]), side: random() < 0.5 ? -1 : 1 };
    }
    const slip = ticks <= mistake.until ? mistake.kind : undefined;

    const stray = lineMood() * style.wander;
    const clearance = traffic && findClearance(racer, traffic, track);
    let steer = pursue(racer, track, speed, (station) =>
      clearance ? keepClear(offsets[station] + stray, clearance) : offsets[station] + stray,
    );
    if (style.keys) {
      if (ticks % KEY_TICKS === 0) key = Math.abs(steer) > 0.3 ? Math.sign(steer) : 0;
      steer = key;
    }

    const planned = speeds[stationIndex(track, racer.distance + 0.12 * speed)];
    const spare = Math.min(planned * (1 + paceMood() * style.unevenness), clearance?.speedLimit ?? Infinity) - speed;
    return {
      steer: slip === 'swerve' ? mistake.side : steer,
      throttle: slip === 'lift' ? 0 : clamp(0.6 + spare / 2, 0, 1),
      brake: slip === 'late' ? 0 : clamp(-0.4 - spare / 3, 0, 1),
    };
  };
}
