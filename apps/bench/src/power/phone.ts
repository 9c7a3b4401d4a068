import {
  type Activity,
  type ClientGate,
  type ClientSignal,
  createActivity,
  createClientGate,
  createRadioModel,
  createServerGate,
  type Grant,
  RADIO_KINDS,
  type RadioModel,
  type ServerGate,
  type Variant,
} from '@ghostline/power';
import type { Moment } from './scenario.js';

/** One way, in ms. */
export const LATENCY = 20;
/** From input that ends a window to the first packet out, in ms. */
const WAKE_TIME = 50;
const ACTION_INTERVAL = 500;

interface Report {
  moment: Moment;
  time: number;
}

/** The three radios, and the card again at twice the cost of a switch. */
export const createRadios = (): RadioModel[] => [
  ...RADIO_KINDS.map((kind) => createRadioModel(kind)),
  createRadioModel('forced-sleep', { switchTime: 100 }),
];

/** One player's connection: the real gates at both ends, the link between them, and the radios that it would use. */
export class Phone {
  readonly radios = createRadios();
  readonly server: ServerGate<Report>;
  /** All that the server knows of this player. */
  heard: Report;
  /** Important packets that came on time, to a radio that was awake. */
  delivered = 0;
  readonly #client: ClientGate<Report>;
  readonly #activity: Activity;
  readonly #up: { at: number; packet: Report | ClientSignal }[] = [];
  readonly #down: { at: number; packet: Report | Grant }[] = [];
  #now = 0;
  #interruptAt: number | undefined;

  constructor(first: Moment, variant: Variant) {
    const sendUp = (packet: Report | ClientSignal): void => {
      for (const radio of this.radios) radio.packet(this.#now);
      this.#up.push({ at: this.#now + LATENCY, packet });
    };
    const sendDown = (packet: Report | Grant): void => void this.#down.push({ at: this.#now + LATENCY, packet });
    this.heard = { moment: first, time: 0 };
    this.#activity = createActivity({ variant });
    this.server = createServerGate({ send: sendDown, signal: sendDown });
    this.#client = createClientGate({
      send: sendUp,
      signal: sendUp,
      onSleep: () => {
        for (const radio of this.radios) radio.sleep(this.#now);
      },
      onWake: () => {
        for (const radio of this.radios) radio.wake(this.#now);
      },
    });
  }

  /** Delivers what is due, both ways. */
  step(now: number): void {
    this.#now = now;
    if (now === this.#interruptAt) this.#client.interrupt(now);
    this.#client.update(now);
    for (; this.#down[0]?.at <= now; this.#down.shift()) {
      const { packet } = this.#down[0];
      if (this.#client.quietUntil !== undefined) continue;
      for (const radio of this.radios) radio.packet(now);
      if ('kind' in packet) this.#client.receive(packet, now);
      else if (packet.moment.important && packet.time + LATENCY === now) this.delivered++;
    }
    for (; this.#up[0]?.at <= now; this.#up.shift()) {
      const { packet } = this.#up[0];
      if ('kind' in packet) this.server.receive(packet, now);
      else if (packet.time >= this.heard.time) this.heard = packet;
    }
    if (this.#client.quietUntil === undefined) this.#client.ask(this.#activity.calm(now), now);
  }

  /** The client's tick. */
  play(moment: Moment, now: number): void {
    if (moment.inputs > 0 || moment.begins) this.#activity.input(now);
    this.#activity.hold(moment.holdsControl, now);
    if (now % ACTION_INTERVAL === 0 || moment.begins) this.#activity.act(moment.action);
    if (moment.begins) this.#interruptAt = now + WAKE_TIME;
    if (moment.spawned) this.heard = { moment, time: now };
    this.#client.send({ moment, time: now }, now, 'state');
  }
}
