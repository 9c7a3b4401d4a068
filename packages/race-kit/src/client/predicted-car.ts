import { createLocalPlayer, type LocalPlayer } from '@ghostline/core';
import { createBot, type Driver } from '../bots/bot.js';
import type { Point } from '../math.js';
import type { StateMessage } from '../protocol/messages.js';
import { forwardSpeed, sideSpeed } from '../sim/car.js';
import type { Controls } from '../sim/controls.js';
import { lapOf, type Racer, type Rules, stepRacer } from '../sim/racer.js';
import { inMs, TICK_MS } from '../sim/ticks.js';
import { stationAt } from '../track/track.js';
import { BumpedRivals } from './bumped-rivals.js';
import { type RivalBody, stepContact } from './contact.js';
import type { CarInfo, OwnCar } from './types.js';

/** In metres: being put back on the road is always a longer jump. */
const SNAP_DISTANCE = 8;

/** The player's car, and the rivals that it can touch. */
interface Prediction {
  racer: Racer;
  rivals: readonly RivalBody[];
}

const locate = ({ racer: { x, z, heading } }: Prediction): { position: number[]; rotation: number } => ({
  position: [x, 0, z],
  rotation: heading,
});

/** The player's own car, run ahead of the server on the same rules and the same rounded inputs. */
export class PredictedCar {
  /** How far the latest server states moved it, in metres. Those of one frame are added up. */
  correction = 0;
  #isNewFrame = true;
  readonly player: LocalPlayer<Prediction, Controls>;
  readonly bumped = new BumpedRivals();
  #autopilot: Driver | undefined;
  #bumpTick: number | undefined;

  constructor(
    private rules: Rules,
    { tick, racer }: StateMessage['own'],
    private readonly seed: number,
  ) {
    this.player = createLocalPlayer<Prediction, Controls>({
      state: { racer, rivals: [] },
      tick,
      tickLength: TICK_MS,
      snapDistance: SNAP_DISTANCE,
      locate,
      step: (before, input, at) => {
        const after = { ...before.racer };
        const rivals = stepContact(after, before.rivals, at, this.rules.startTick);
        stepRacer(after, input, at, this.rules);
        return { racer: after, rivals };
      },
    });
  }

  reconcile(rules: Rules, { tick, racer }: StateMessage['own'], rivals: readonly RivalBody[]): void {
    const teleport = rules.startTick !== this.rules.startTick;
    if (teleport) this.#autopilot = undefined;
    this.rules = rules;
    if (this.player.reconcile({ tick, state: { racer, rivals }, teleport }) !== 'accepted') return;
    if (teleport) this.bumped.clear();
    else this.bumped.correct(this.player.state.rivals);
    if (this.#isNewFrame) this.correction = 0;
    this.#isNewFrame = false;
    if (!teleport) this.correction += this.player.lastCorrection.distance;
  }

  /** Call it before a frame's ticks, with the positions of the frame before. */
  alignRivals(drawn: ReadonlyMap<string, Point>): void {
    this.bumped.alignWithDrawn(this.player.state.rivals, drawn);
  }

  /** What a bot would do in the next tick. */
  autopilot(): Controls {
    this.#autopilot ??= createBot(this.rules.track, 'ace', this.seed);
    const { racer, rivals } = this.player.state;
    return this.#autopilot(racer, rivals);
  }

  /** Call it once in each frame. */
  view(info: CarInfo, time: number): OwnCar {
    this.#isNewFrame = true;
    const { position, angle } = this.player.pose(time);
    const { racer, rivals } = this.player.state;
    this.bumped.update(rivals, time);
    for (const { bumpTick } of rivals) if (bumpTick) this.#bumpTick = Math.max(bumpTick, this.#bumpTick ?? 0);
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
      bumpedAt: this.#bumpTick && this.#bumpTick * TICK_MS,
    };
  }
}
