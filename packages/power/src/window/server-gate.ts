import { checkOptions, demand } from '@ghostline/core/internal/check';
import { A_FUNCTION } from '../rules.js';
import { GatedChannel } from './gated-channel.js';
import { demandSenders } from './outbox.js';
import { type Grant, isClientSignal, isWindow, LONGEST_WINDOW } from './signals.js';

/** The options of `createServerGate`. */
export interface ServerGateOptions<Message> {
  /** Puts one of your messages on the wire. */
  send(message: Message): void;
  /** Puts a grant on the wire, for the client gate's `receive`. It is plain JSON. */
  signal(grant: Grant): void;
}

/** Stands between a server's game and one client's socket. Times are in ms, on any one clock. */
export interface ServerGate<Message> {
  /** Sends a message, or holds it until the window ends. A held message replaces an earlier one with its `key`. */
  send(message: Message, now: number, key?: string): void;
  /** Takes a client gate's signal. It never throws on one, and returns false if it is malformed or out of date. */
  receive(signal: unknown, now: number): boolean;
  /** Begins a window, if the client has asked and `duration` is not 0. Call it after the tick's last `send`. */
  grant(duration: number, now: number): boolean;
  /** Ends a window whose time is up, and sends what was held. Call it once a tick. */
  update(now: number): void;
  /** The client's unanswered request. */
  readonly request:
    | {
        /** The ms for which the client expects its player to do nothing that matters. */
        readonly calm: number;
      }
    | undefined;
  /** When the present window ends. Undefined outside one. */
  readonly quietUntil: number | undefined;
}

/**
 * The server's end of one connection's quiet windows.
 *
 * @example
 * const gate = createServerGate({ send: (m) => socket.emit('game', m), signal: (s) => socket.emit('quiet', s) });
 * socket.on('quiet', (signal) => gate.receive(signal, performance.now()));
 *
 * // Each tick
 * gate.send({ position }, performance.now(), 'state');
 * if (gate.request) gate.grant(manager.decide(id, gate.request.calm).duration, performance.now());
 */
export function createServerGate<Message>(options: ServerGateOptions<Message>): ServerGate<Message> {
  checkOptions('createServerGate', options, { send: A_FUNCTION, signal: A_FUNCTION });
  demandSenders('createServerGate', options);
  const channel = new GatedChannel<Message>(options);
  let sequence = -1;
  let request: { calm: number } | undefined;

  return {
    update: channel.update,
    send: channel.send,
    receive(signal: unknown, now: number): boolean {
      channel.update(now);
      if (!isClientSignal(signal) || signal.sequence < sequence) return false;
      // A repeat of the request that this window answers was sent before the client heard the grant.
      if (signal.sequence === sequence && channel.quietUntil !== undefined) return false;
      sequence = signal.sequence;
      request = signal.kind === 'request' ? { calm: signal.calm } : undefined;
      channel.end();
      return true;
    },
    grant(duration: number, now: number): boolean {
      demand(isWindow(duration), 'the duration', `a number of ms from 0 to ${LONGEST_WINDOW}`, duration);
      channel.update(now);
      if (!request || duration === 0) return false;
      request = undefined;
      channel.quietUntil = now + duration;
      options.signal({ kind: 'grant', sequence, duration });
      return true;
    },
    get request(): { calm: number } | undefined {
      return request;
    },
    get quietUntil(): number | undefined {
      return channel.quietUntil;
    },
  };
}
