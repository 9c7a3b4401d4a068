import { createLocalPlayer, type LocalPlayer } from '@ghostline/core';
import { createBot, type Driver } from '../bots/bot.js';
import type { Placement } from '../math.js';
import type { StateMessage } from '../protocol/messages.js';
import { forwardSpeed, sideSpeed } from '../sim/car.js';
import type { Controls } from '../sim/controls.js';
import { lapOf, type Racer, type Rules, stepRacer } from '../sim/racer.js';
import { inMs, TICK_MS } from '../sim/ticks.js';
import { stationAt } from '../track/track.js';
import type { CarInfo, OwnCar } from './types.js';

/** In metres: being put back on the road is always a longer jump. */
const SNAP_DISTANCE = 8;

const locate = ({ x, z, heading }: Placement): { position: number[]; rotation: number } => ({
  position: [x, 0, z],
  rotation: heading,
});

/** The player's own car, run ahead of the server on the same rules and the same rounded inputs. */
export class PredictedCar {
  /** How far the latest server states moved it, in metres. Those of one frame are added up. */
  correction = 0;
  #isNewFrame = true;
  readonly player: LocalPlayer<Racer, Controls>;
  #autopilot: Driver | undefined;

  constructor(
    private rules: Rules,
    { tick, racer }: StateMessage['own'],
    private readonly seed: number,
  ) {
    this.player = createLocalPlayer<Racer, Controls>({
      state: racer,
      tick,
      tickLength: TICK_MS,
      snapDistance: SNAP_DISTANCE,
      locate,
      step: (before, input, at) => {
        const after = { ...before };
        stepRacer(after, input, at, this.rules);
        return after;
      },
    });
  }

  reconcile(rules: Rules, { tick, racer }: StateMessage['own']): void {
    const teleport = rules.startTick !== this.rules.startTick;
    if (teleport) this.#autopilot = undefined;
    this.rules = rules;
    if (this.player.reconcile({ tick, state: racer, teleport }) !== 'accepted') return;
    if (this.#isNewFrame) this.correction = 0;
    this.#isNewFrame = false;
    if (!teleport) this.correction += this.player.lastCorrection.distance;
  }

  /** What a bot would do in the next tick. */
  autopilot(): Controls {
    this.#autopilot ??= createBot(this.rules.track, 'ace', this.seed);
    return this.#autopilot(this.player.state);
  }

  /** Call it once in each frame. */
  view(info: CarInfo, time: number): OwnCar {
    this.#isNewFrame = true;
    const { position, angle } = this.player.pose(time);
    const racer = this.player.state;
    const road = stationAt(this.rules.track, racer.distance).heading;
    const finished = racer.finishTick !== null;
    const clockStop = Math.min(time, inMs(this.rules.endTick) ?? time);
    return {
      ...info,
      position: { ...position },
      heading: angle,
      speed: forwardSpeed(racer),
      steer: racer.steer,
      slip: Math.abs(sideSpeed(racer)),
      offTrack: racer.offTrack,
      wrongWay: Math.cos(racer.heading - road) < -0.3 && forwardSpeed(racer) > 2,
      resets: racer.resets,
      lap: lapOf(racer, this.rules),
      lapTime: finished ? (inMs(racer.lastLap) ?? 0) : Math.max(0, clockStop - racer.lapStart * TICK_MS),
      lastLap: inMs(racer.lastLap),
      bestLap: inMs(racer.bestLap),
      finished,
    };
  }
}
