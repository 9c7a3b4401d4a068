import type { Vec3 } from '@ghostline/core';
import type { ClientMessage, ServerMessage } from '../protocol/messages.js';
import { type Controls, IDLE } from '../sim/controls.js';
import { Saver } from './battery-saver.js';
import { Connection } from './connection.js';
import { Emitter } from './events.js';
import { Session } from './session.js';
import { SimulatedLink } from './simulated-link.js';
import type {
  ConnectionStatus,
  ErrorReport,
  LinkConditions,
  NetworkStats,
  OwnCar,
  RaceClient,
  RaceClientOptions,
  RaceEvents,
  RaceView,
  TruePose,
} from './types.js';

type Delayed = Extract<ServerMessage, { type: 'state' | 'pong' | 'quiet' }>;

/** With no frame for this many ms the tab is hidden, and the server's messages keep the game going. */
const HIDDEN_AFTER = 500;

class Client implements RaceClient {
  autopilot: boolean;
  readonly clock = { now: (): number => this.#session.loop.clock.sharedTime(this.#now()) };
  readonly batterySaver = new Saver((message) => void this.#link.up.send(message, this.#now()));
  readonly #now: () => number;
  readonly #events = new Emitter();
  readonly #link = new SimulatedLink<ClientMessage, Delayed>();
  readonly #connection: Connection;
  #session = new Session('', this.#events);
  #framedAt = Number.POSITIVE_INFINITY;

  constructor(options: RaceClientOptions) {
    const {
      url,
      link = {},
      autopilot = false,
      resumeOnReload = false,
      WebSocket = globalThis.WebSocket,
      now,
    } = options;
    if (!/^wss?:\/\//.test(url)) throw new TypeError(`The url must begin with ws:// or wss://, but is ${url}`);
    if (!WebSocket) throw new TypeError('There is no global WebSocket here: pass the one from "ws" as `WebSocket`');
    this.autopilot = autopilot;
    this.#now = now ?? (() => performance.now());
    this.#link.configure(link);
    this.#connection = new Connection(url, WebSocket, resumeOnReload, {
      status: (status) => {
        // What was on its way up belonged to the old connection.
        this.#link.up.clear();
        this.batterySaver.reset();
        this.#events.emit('status', status);
      },
      seated: (id) => {
        this.#session.rivals.receive([], this.clock.now());
        this.#session = new Session(id, this.#events, this.drawTime);
        this.#link.down.clear();
      },
      message: (message) => {
        if (message.type === 'truth') this.#session.receiveTruth(message, this.#now());
        else this.#link.down.send(message, this.#now());
        if (this.#now() - this.#framedAt > HIDDEN_AFTER) this.#play(IDLE);
      },
    });
  }

  update(controls: Controls): void {
    this.#framedAt = this.#now();
    if (this.status !== 'closed' && this.status !== 'refused') this.#play(controls);
  }

  #play(controls: Controls): void {
    const now = this.#now();
    const link = this.#link;
    for (const { message, arrivedAt } of link.arrivals(link.down, now)) {
      if (message.type === 'quiet') {
        this.batterySaver.receiveGrant(message.grant, arrivedAt);
        continue;
      }
      this.batterySaver.hear(arrivedAt);
      if (message.type === 'pong') this.#session.loop.receivePong(message.sent, message.time, arrivedAt);
      else this.#session.receiveState(message, now);
    }
    const driver = this.autopilot ? 'autopilot' : controls;
    this.batterySaver.play(now, this.#session.advance(now, driver), driver, this.#session.loop.clock.roundTrip);
    link.pumpUp(this.#now, (message) => this.#connection.send(JSON.stringify(message)));
  }

  on<Name extends keyof RaceEvents>(name: Name, listener: RaceEvents[Name]): () => void {
    return this.#events.on(name, listener);
  }

  setLink(conditions: Partial<LinkConditions>): void {
    this.#link.configure(conditions);
  }

  stall(duration: number): void {
    this.#link.stall(this.#now(), duration);
  }

  truePose(id: string): TruePose | undefined {
    return this.#session.rivals.truePose(id);
  }

  ghostPose(id: string): TruePose | undefined {
    return this.#session.ghostPose(id);
  }

  applyBumps(id: string, position: Readonly<Vec3>): Readonly<Vec3> {
    return this.#session.predicted?.bumped.apply(id, position) ?? position;
  }

  reportDrawn(id: string, position: Readonly<Vec3>): void {
    if (this.status === 'connected') this.#session.rivals.reportDrawn(id, position);
  }

  close(): void {
    this.#connection.end();
  }

  get status(): ConnectionStatus {
    return this.#connection.status;
  }

  get problem(): string | undefined {
    return this.#connection.problem;
  }

  get drawTime(): number {
    return this.#session.drawTime;
  }

  get race(): RaceView | undefined {
    return this.#session.race;
  }

  get car(): OwnCar | undefined {
    return this.#session.car;
  }

  get link(): Readonly<LinkConditions> {
    return this.#link.conditions;
  }

  get drawn(): ReadonlyMap<string, Readonly<Vec3>> {
    return this.#session.rivals.drawn;
  }

  get errors(): ErrorReport {
    return this.#session.rivals.meter.report;
  }

  get stats(): NetworkStats {
    const { loop, predicted } = this.#session;
    return { roundTrip: loop.clock.roundTrip, lead: loop.lead, correction: predicted?.correction ?? 0 };
  }
}

/** Connects to a race server, and joins the room that the URL names. */
export const createRaceClient = (options: RaceClientOptions): RaceClient => new Client(options);
