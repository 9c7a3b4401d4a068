import { checkOptions, demand } from '@ghostline/core/internal/check';
import { A_DURATION, A_FUNCTION, demandTime } from '../rules.js';
import { GatedChannel } from './gated-channel.js';
import { demandSenders } from './outbox.js';
import { type ClientSignal, isGrant, isWindow, LONGEST_WINDOW } from './signals.js';

/** The options of `createClientGate`. */
export interface ClientGateOptions<Message> {
  /** Puts one of your messages on the wire. */
  send(message: Message): void;
  /** Puts a signal on the wire, for the server gate's `receive`. It is plain JSON. */
  signal(signal: ClientSignal): void;
  /** For a native shell: the radio may sleep now, and must be ready again in `duration` ms. */
  onSleep?(duration: number): void;
  /** For a native shell: the radio is needed now. It follows each `onSleep`, before anything is sent. */
  onWake?(): void;
  /** The window ends this many ms early here. Below the link's jitter, a packet can meet a sleeping radio. Default: 10. */
  guard?: number;
  /** The ms after `interrupt` without a request. Too low, and a busy player keeps waking the radio. Default: 500. */
  rest?: number;
}

/** Stands between a client's game and its socket. Times are in ms, on any one clock. */
export interface ClientGate<Message> {
  /**
   * Sends a message, or holds it until the window ends. A held message replaces an earlier one with its `key`.
   * Those with no key are all sent, in order.
   */
  send(message: Message, now: number, key?: string): void;
  /** Takes a server gate's grant, and the time of its arrival. It never throws on one, and tells if a window began. */
  receive(grant: unknown, arrivedAt: number): boolean;
  /** Asks for a window, with `activity.calm(now)`. Call it in each frame: it sends only what is new. */
  ask(calm: number, now: number): void;
  /** Ends the window at once, or takes back a request: for input that cannot wait. */
  interrupt(now: number): void;
  /** Ends a window whose time is up, and sends what was held. `send` and `ask` do this too. */
  update(now: number): void;
  /** When the present window ends. Undefined outside one. */
  readonly quietUntil: number | undefined;
}

/** An unanswered request is repeated this often, in ms, in case it or its grant was lost. */
const REPEAT = 1000;

/**
 * The client's end of its quiet windows. Make a new pair of gates for each connection.
 *
 * @example
 * const gate = createClientGate({ send: (m) => socket.emit('game', m), signal: (s) => socket.emit('quiet', s) });
 * socket.on('quiet', (grant) => gate.receive(grant, performance.now()));
 *
 * // Each frame
 * gate.send({ position }, performance.now(), 'state');
 * gate.ask(activity.calm(performance.now()), performance.now());
 */
export function createClientGate<Message>(options: ClientGateOptions<Message>): ClientGate<Message> {
  checkOptions('createClientGate', options, {
    ...{ send: A_FUNCTION, signal: A_FUNCTION, onSleep: A_FUNCTION, onWake: A_FUNCTION },
    ...{ guard: A_DURATION, rest: A_DURATION },
  });
  demandSenders('createClientGate', options);
  const { guard = 10, rest = 500 } = options;
  const channel = new GatedChannel<Message>(options);
  let sequence = 0;
  let asked: { calm: number; at: number } | undefined;
  let restUntil = Number.NEGATIVE_INFINITY;

  return {
    update: channel.update,
    send: channel.send,
    receive(grant: unknown, arrivedAt: number): boolean {
      demandTime(arrivedAt);
      if (!isGrant(grant) || !asked || grant.sequence !== sequence) return false;
      asked = undefined;
      if (grant.duration <= guard) return false;
      channel.quietUntil = arrivedAt + grant.duration - guard;
      options.onSleep?.(grant.duration - guard);
      return true;
    },
    ask(calm: number, now: number): void {
      demand(isWindow(calm), 'calm', `a number of ms from 0 to ${LONGEST_WINDOW}`, calm);
      channel.update(now);
      if (channel.quietUntil !== undefined || now < restUntil) return;
      if (asked?.calm === calm && now - asked.at < REPEAT) return;
      // A grant that is on its way may rest on a calm that has gone.
      if (!asked || calm < asked.calm) sequence++;
      asked = { calm, at: now };
      options.signal({ kind: 'request', sequence, calm });
    },
    interrupt(now: number): void {
      demandTime(now);
      restUntil = now + rest;
      if (channel.quietUntil !== undefined) channel.end();
      else if (!asked) return;
      asked = undefined;
      options.signal({ kind: 'wake', sequence: ++sequence });
    },
    get quietUntil(): number | undefined {
      return channel.quietUntil;
    },
  };
}
