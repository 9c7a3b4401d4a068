import { WebSocket } from 'ws';

/** What a player needs of the server's messages. */
type Heard =
  { type: 'welcome'; token: string } | { type: 'state'; tick: number; own: { received: number } } | { type: 'other' };

export interface Tally {
  joins: number;
  states: number;
  /** What went wrong, and how often. */
  faults: Map<string, number>;
}

/** Left, straight and right, on full throttle. */
const INPUTS = ['Ku', 'Vu', 'gu'];
/** How many ticks ahead of the newest state a player's inputs run. */
const LEAD = 12;

/** One seat in a room, on a real socket. It drives at random: the server's work is the same. */
export class Player {
  #socket: WebSocket | undefined;
  #token = '';
  #tick = 0;
  #received = 0;
  #isDone = false;
  /** Whether the present socket has had a state. */
  isRacing = false;

  constructor(
    private readonly url: string,
    private readonly tally: Tally,
  ) {}

  join(resumes = false): void {
    const token = resumes ? this.#token : '';
    const socket = new WebSocket(token ? `${this.url}&resume=${token}` : this.url);
    this.#socket = socket;
    this.isRacing = false;
    // The close that follows an error is the one counted.
    socket.on('error', () => {});
    socket.on('close', (code, reason) => {
      if (this.#socket === socket) this.#fault(`closed with ${code} ${reason}`);
    });
    socket.on('message', (data) => {
      if (this.#socket === socket) this.#hear(JSON.parse(data.toString()), token);
    });
  }

  /** Leaves with a goodbye, and a newcomer takes the seat. */
  handOver(): void {
    const socket = this.#socket;
    this.#socket = undefined;
    this.isRacing = false;
    socket?.once('close', () => this.#isDone || this.join()).close(1000);
  }

  /** Drops the connection without a word, and comes back for the car. */
  reconnect(): void {
    this.#socket?.terminate();
    this.join(true);
  }

  drive(random: () => number): void {
    if (!this.isRacing) return;
    const count = Math.max(1, this.#tick + LEAD - this.#received);
    const inputs = INPUTS[Math.floor(random() * INPUTS.length)].repeat(count);
    this.#socket?.send(JSON.stringify({ type: 'inputs', from: this.#received + 1, inputs }));
  }

  quit(): void {
    this.#isDone = true;
    this.#socket?.terminate();
    this.#socket = undefined;
  }

  #hear(message: Heard, askedFor: string): void {
    if (message.type === 'welcome') {
      if (askedFor && message.token !== askedFor) this.#fault('came back to another car');
      this.#token = message.token;
      this.tally.joins++;
    } else if (message.type === 'state') {
      this.#tick = message.tick;
      this.#received = message.own.received;
      this.isRacing = true;
      this.tally.states++;
    }
  }

  #fault(what: string): void {
    this.isRacing = false;
    this.tally.faults.set(what, (this.tally.faults.get(what) ?? 0) + 1);
  }
}
