import { createLocalPlayer, type LocalPlayer } from '@ghostline/core';
import { createBot, type Driver } from '../bots/bot.js';
import type { Placement } from '../math.js';
import { decodeInput, encodeInput } from '../protocol/inputs.js';
import { MOST_INPUTS } from '../protocol/limits.js';
import type { ClientMessage, StateMessage } from '../protocol/messages.js';
import { forwardSpeed, sideSpeed } from '../sim/car.js';
import { type Controls, IDLE } from '../sim/controls.js';
import { lapOf, type Racer, type Rules, stepRacer } from '../sim/racer.js';
import { inMs, TICK_MS } from '../sim/ticks.js';
import { stationAt } from '../track/track.js';
import type { CarInfo, OwnCar } from './types.js';

/** Ticks missed by more than this many ms were not driven by the player, so today's controls do not apply to them. */
const LONGEST_FRAME = 500;
/** With more than this many ms to make up, the car waits for the server's state. */
const LONGEST_CATCH_UP = MOST_INPUTS * TICK_MS;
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
  readonly #player: LocalPlayer<Racer, string>;
  #received: number;
  #autopilot: Driver | undefined;

  constructor(
    private rules: Rules,
    { tick, received, racer }: StateMessage['own'],
    private readonly seed: number,
  ) {
    this.#received = received;
    this.#player = createLocalPlayer<Racer, string>({
      state: racer,
      tick,
      tickLength: TICK_MS,
      snapDistance: SNAP_DISTANCE,
      locate,
      step: (before, input, at) => {
        const after = { ...before };
        stepRacer(after, decodeInput(input), at, this.rules);
        return after;
      },
    });
  }

  reconcile(rules: Rules, { tick, received, racer }: StateMessage['own']): void {
    const teleport = rules.startTick !== this.rules.startTick;
    if (teleport) this.#autopilot = undefined;
    this.rules = rules;
    this.#received = received;
    if (this.#player.reconcile({ tick, state: racer, teleport }) !== 'accepted') return;
    if (this.#isNewFrame) this.correction = 0;
    this.#isNewFrame = false;
    if (!teleport) this.correction += this.#player.lastCorrection.distance;
  }

  driveTo(time: number, controls: Controls | 'autopilot'): void {
    const player = this.#player;
    this.#isNewFrame = true;
    if (time - player.time > LONGEST_CATCH_UP) return;
    while (player.time < time) {
      if (controls === 'autopilot') {
        this.#autopilot ??= createBot(this.rules.track, 'ace', this.seed);
        player.advance(encodeInput(this.#autopilot(player.state)));
      } else player.advance(encodeInput(time - player.time > LONGEST_FRAME ? IDLE : controls));
    }
  }

  /** Every input that the server has not confirmed, so that any one message makes up for those lost before it. */
  unconfirmed(): ClientMessage | undefined {
    const pending = this.#player.pendingInputs().filter(({ tick }) => tick > this.#received);
    if (pending.length === 0) return undefined;
    const inputs = pending.slice(0, MOST_INPUTS).map(({ input }) => input);
    return { type: 'inputs', from: pending[0].tick, inputs: inputs.join('') };
  }

  view(info: CarInfo, time: number): OwnCar {
    const { position, angle } = this.#player.pose(time);
    const racer = this.#player.state;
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
