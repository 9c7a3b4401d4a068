import { createClock } from '@ghostline/core';
import type { ClientMessage, StateMessage } from '../protocol/messages.js';
import type { Controls } from '../sim/controls.js';
import { getTrack } from '../track/track.js';
import type { Emitter } from './events.js';
import { Lead } from './lead.js';
import { PredictedCar } from './predicted-car.js';
import { Rivals } from './rivals.js';
import type { OwnCar, RaceView } from './types.js';
import { infoOf, rulesOf, viewRace } from './views.js';

/** In ms. A little under two ticks, so that at 60 frames a second every other frame sends. */
const INPUT_INTERVAL = 30;
const PING_INTERVAL = 250;

/** A client's game with one car. It outlasts a lost connection if the server kept that car. */
export class Session {
  readonly clock = createClock();
  readonly rivals: Rivals;
  lead = 0;
  race: RaceView | undefined;
  car: OwnCar | undefined;
  predicted: PredictedCar | undefined;
  readonly #pacer = new Lead();
  #state: StateMessage | undefined;
  #pingedAt = Number.NEGATIVE_INFINITY;
  #sentInputsAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly id: string,
    private readonly events: Emitter,
    public drawTime = 0,
  ) {
    this.rivals = new Rivals(events);
  }

  receivePong(sentAt: number, serverTime: number, arrivedAt: number): void {
    if (this.clock.sample(sentAt, serverTime, arrivedAt)) this.#pacer.sample(sentAt, serverTime);
  }

  receiveState(state: StateMessage, now: number): void {
    const before = this.#state;
    if (!this.clock.synced || (before && state.tick <= before.tick)) return;
    this.#state = state;
    if (state.race.track !== before?.race.track) this.events.emit('track', getTrack(state.race.track));
    if (state.race.number !== before?.race.number) this.rivals.meter.startRace();

    const rules = rulesOf(state);
    if (this.predicted) this.predicted.reconcile(rules, state.own);
    else this.predicted = new PredictedCar(rules, state.own, Number(this.id.replace(/\D/g, '')));
    const others = state.cars.filter(({ id }) => id !== this.id);
    this.rivals.receive(others, this.clock.sharedTime(now));
  }

  /** Plays on to the local time `now`, and returns what to send. */
  advance(now: number, controls: Controls | 'autopilot'): ClientMessage[] {
    const outgoing: ClientMessage[] = [];
    if (now - this.#pingedAt >= PING_INTERVAL) {
      this.#pingedAt = now;
      outgoing.push({ type: 'ping', sent: now });
    }
    const own = this.#state?.cars.find(({ id }) => id === this.id);
    if (!this.#state || !this.predicted || !own) return outgoing;

    this.drawTime = this.#pacer.advance(now);
    this.lead = this.drawTime - this.clock.sharedTime(now);
    this.predicted.driveTo(this.drawTime, controls);
    this.rivals.update(this.drawTime);
    this.race = viewRace(this.#state, this.drawTime);
    this.car = this.predicted.view(infoOf(own), this.drawTime);

    const inputs = now - this.#sentInputsAt >= INPUT_INTERVAL && this.predicted.unconfirmed();
    if (inputs) {
      this.#sentInputsAt = now;
      outgoing.push(inputs);
    }
    return outgoing;
  }
}
