import { type ClientGate, createActivity, createClientGate } from '@ghostline/power';
import { LONGEST_ROUND_TRIP } from '../protocol/limits.js';
import type { ClientMessage } from '../protocol/messages.js';
import type { Controls } from '../sim/controls.js';
import { type Savings, SavingsMeter } from './savings.js';

export interface BatterySaver {
  enabled: boolean;
  readonly savings: Savings;
}

/** What a player whose hands are off the controls asks for, in ms, however near the other cars are. */
const SPECTATOR_WINDOW = 500;

/** The client's end of the race's quiet windows. Everything that the client sends passes through it. */
export class Saver implements BatterySaver {
  enabled = false;
  savings = new SavingsMeter(0);
  readonly #activity = createActivity({ variant: 'black-box', window: SPECTATOR_WINDOW });
  #gate: ClientGate<ClientMessage>;
  #wasEnabled = false;
  #owesPing = false;
  #now = 0;
  #roundTrip = 0;

  constructor(private readonly send: (message: ClientMessage) => void) {
    this.#gate = this.#openGate();
  }

  /** A window ends with its connection. */
  reset(): void {
    this.#gate = this.#openGate();
  }

  /** Notes a state or a pong. */
  hear(now: number): void {
    this.savings.count('real', now);
    this.savings.count('usual', now);
  }

  receiveGrant(grant: unknown, now: number): void {
    this.#now = now;
    this.savings.advance(now, this.#gate.quietUntil);
    this.savings.count('real', now);
    this.#gate.receive(grant, now);
  }

  /** Sends a frame's messages, or holds them. The autopilot counts as a driver, since others must see its car move. */
  play(now: number, outgoing: readonly ClientMessage[], controls: Controls | 'autopilot', roundTrip: number): void {
    const gate = this.#gate;
    this.#now = now;
    this.#roundTrip = roundTrip;
    if (this.enabled && !this.#wasEnabled) this.savings = new SavingsMeter(now);
    this.savings.advance(now, gate.quietUntil);
    const isDriving = controls === 'autopilot' || controls.steer !== 0 || controls.throttle > 0 || controls.brake > 0;
    const takesTheWheel = isDriving && this.#activity.calm(now) > 0;
    this.#activity.hold(isDriving, now);
    if (takesTheWheel || (this.#wasEnabled && !this.enabled)) gate.interrupt(now);
    this.#wasEnabled = this.enabled;

    for (const message of outgoing) {
      this.savings.count('usual', now);
      // A ping that was held would spoil the clock. One is made afresh after the window.
      if (message.type === 'ping' && gate.quietUntil !== undefined) this.#owesPing = true;
      else gate.send(message, now, message.type);
    }
    if (this.enabled) gate.ask(this.#activity.calm(now), now);
    if (this.#owesPing && gate.quietUntil === undefined) {
      this.#owesPing = false;
      gate.send({ type: 'ping', sent: now }, now);
    }
  }

  #openGate(): ClientGate<ClientMessage> {
    const send = (message: ClientMessage): void => {
      this.savings.count('real', this.#now);
      this.send(message);
    };
    return createClientGate({
      send,
      signal: (signal) =>
        send({ type: 'quiet', signal, roundTrip: Math.min(this.#roundTrip || 0, LONGEST_ROUND_TRIP) }),
      onSleep: () => {
        for (const radio of this.savings.radios.real) radio.sleep(this.#now);
      },
      onWake: () => {
        for (const radio of this.savings.radios.real) radio.wake(this.#now);
      },
    });
  }
}
