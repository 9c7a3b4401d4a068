import { createTickLoop, type TickLoop } from '@ghostline/core';
import { CONTROLS_CODEC } from '../protocol/inputs.js';
import { LONGEST_ROUND_TRIP, MOST_INPUTS } from '../protocol/limits.js';
import type { ClientMessage, ServerMessage, StateMessage } from '../protocol/messages.js';
import { type Controls, IDLE } from '../sim/controls.js';
import { getTrack } from '../track/track.js';
import { bodiesIn } from './contact.js';
import type { Emitter } from './events.js';
import { OwnTwin } from './own-twin.js';
import { PredictedCar } from './predicted-car.js';
import { Rivals } from './rivals.js';
import type { OwnCar, RaceView, TruePose } from './types.js';
import { infoOf, rulesOf, viewRace } from './views.js';

/** Ticks missed by more than this many ms were not driven by the player, so today's controls do not apply to them. */
const LONGEST_FRAME = 500;

/** A client's game with one car. It outlasts a lost connection if the server kept that car. */
export class Session {
  readonly loop: TickLoop<Controls> = createTickLoop({
    codec: CONTROLS_CODEC,
    readInput: (_tick, overdue) => this.#readControls(overdue),
    sendInputs: (message) => this.#outgoing.push(message),
    sendPing: (sent) => this.#outgoing.push({ type: 'ping', sent, roundTrip: this.#reportedRoundTrip() }),
    // A car's tick is cheap, so any pause is made up in one frame.
    maxTicksPerUpdate: MOST_INPUTS,
  });
  readonly rivals: Rivals;
  race: RaceView | undefined;
  car: OwnCar | undefined;
  predicted: PredictedCar | undefined;
  readonly #twin = new OwnTwin();
  #twinPose: TruePose | undefined;
  #state: StateMessage | undefined;
  #controls: Controls | 'autopilot' = IDLE;
  #outgoing: ClientMessage[] = [];

  constructor(
    private readonly id: string,
    private readonly events: Emitter,
    public drawTime = 0,
  ) {
    this.rivals = new Rivals(events);
  }

  receiveState(state: StateMessage, now: number): void {
    const before = this.#state;
    if (!this.loop.clock.synced || (before && state.tick <= before.tick)) return;
    this.#state = state;
    if (state.race.track !== before?.race.track) this.events.emit('track', getTrack(state.race.track));
    if (state.race.number !== before?.race.number) this.rivals.meter.startRace();

    this.loop.acknowledge(state.own.received);
    const rules = rulesOf(state);
    if (this.predicted) this.predicted.reconcile(rules, state.own, bodiesIn(state, this.id));
    else this.predicted = new PredictedCar(rules, state.own, Number(this.id.replace(/\D/g, '')));
    const others = state.cars.filter(({ id }) => id !== this.id);
    this.rivals.receive(others, this.loop.clock.sharedTime(now));
  }

  receiveTruth({ cars, twin }: Extract<ServerMessage, { type: 'truth' }>, now: number): void {
    this.rivals.receiveTruth(cars);
    if (this.loop.clock.synced) this.#twin.receive(twin, this.loop.clock.sharedTime(now));
  }

  ghostPose(id: string): TruePose | undefined {
    return id === this.id ? this.#twinPose : this.rivals.ghostPose(id);
  }

  /** Plays on to the local time `now`, and returns what to send. */
  advance(now: number, controls: Controls | 'autopilot'): ClientMessage[] {
    this.#controls = controls;
    this.#outgoing = [];
    this.predicted?.alignRivals(this.rivals.drawn);
    const drawTime = this.loop.update(now, this.predicted?.player);
    const own = this.#state?.cars.find(({ id }) => id === this.id);
    if (!this.#state || !this.predicted || !own) return this.#outgoing;

    this.drawTime = drawTime;
    this.rivals.update(drawTime);
    this.#twinPose = this.#twin.update(this.loop.clock.sharedTime(now), drawTime);
    this.race = viewRace(this.#state, drawTime);
    this.car = { ...this.predicted.view(infoOf(own), drawTime), seeThrough: own.seeThrough };
    return this.#outgoing;
  }

  /** The server needs it only to decide on contact. */
  #reportedRoundTrip(): number | undefined {
    return this.#state?.race.contact ? Math.min(Math.round(this.loop.clock.roundTrip), LONGEST_ROUND_TRIP) : undefined;
  }

  #readControls(overdue: number): Controls {
    if (this.#controls === 'autopilot') return this.predicted?.autopilot() ?? IDLE;
    return overdue > LONGEST_FRAME ? IDLE : this.#controls;
  }
}
