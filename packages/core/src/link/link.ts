import { demand } from '../check.js';
import { createRandomPath } from './path.js';
import { changeSettings, DEFAULT_SETTINGS, demandObject, type LinkOptions, type LinkSettings } from './settings.js';
import { type LinkTrace, playTrace, type TracePlayer } from './trace.js';

/** A message that has crossed a link. */
export interface Delivery<Message> {
  /** The very value that was sent. */
  readonly message: Message;
  /** The time given to `send`, in ms. */
  readonly sentAt: number;
  /** When it came off the link, however much later `receive` was called. */
  readonly arrivedAt: number;
}

/** Counts since the link was made. */
export interface LinkStats {
  /** Messages that the link took. */
  sent: number;
  /** Messages that it did not take, being at its capacity. */
  refused: number;
  /** Messages that will never arrive. Always 0 over TCP. */
  lost: number;
  /** TCP's further tries. */
  resent: number;
  /** Deliveries that `receive` has returned, duplicates included. */
  delivered: number;
}

/** One direction of a simulated network. Times are in ms, on any one clock. */
export interface Link<Message> {
  /** Puts a message of `bytes` bytes on the link, uncopied. Returns false if the link is full; a loss is not told. */
  send(message: Message, now: number, bytes?: number): boolean;
  /** Takes off all that has arrived by `now`, in order of arrival. */
  receive(now: number): Delivery<Message>[];
  /** Changes the given settings for what is sent from here on. `undefined` restores a default. */
  configure(settings: Partial<LinkSettings>): void;
  /** Drops all that is on its way, as a closed connection does. */
  clear(): void;
  /** When the next message arrives, for setting a timer; undefined if none is on its way. */
  readonly nextArrival: number | undefined;
  /** Those now in force, with the defaults filled in. */
  readonly settings: Readonly<LinkSettings>;
  /** What it has done with its messages so far. */
  readonly stats: Readonly<LinkStats>;
}

/** A TCP sender learns of a loss after a round trip and this many ms, in which later messages show the gap. */
const LOSS_DETECTION = 50;
/** The last resend always gets through, so that even a loss of 1 blocks the line for a bounded time. */
const MOST_RESENDS = 5;

const demandTime = (now: number): void =>
  demand(Number.isFinite(now), 'the time given to a link', 'a number of ms', now);

/**
 * Makes a seeded simulation of one direction of a connection. It reads no clock and starts no timer.
 *
 * @example
 * const link = createLink<string>({ ...LINK_PRESETS['4g'], seed: 7 });
 * link.send('hello', 0);
 * for (const { message, arrivedAt } of link.receive(100)) console.log(message, arrivedAt);
 */
export function createLink<Message = unknown>(options: LinkOptions = {}): Link<Message> {
  demandObject(options);
  const { seed = 1, ...initial } = options;
  demand(Number.isSafeInteger(seed), 'the seed of a link', 'a whole number', seed);
  let settings = changeSettings(DEFAULT_SETTINGS, initial);
  const path = createRandomPath(seed);
  const stats: LinkStats = { sent: 0, refused: 0, lost: 0, resent: 0, delivered: 0 };
  /** Sorted by arrival. */
  const queue: Delivery<Message>[] = [];
  let busyUntil = Number.NEGATIVE_INFINITY;
  let lastInOrder = Number.NEGATIVE_INFINITY;
  let playing: { trace: LinkTrace; since: number; play: TracePlayer } | undefined;

  function traceDelay(time: number, bytes: number): number {
    const { trace } = settings;
    if (trace !== playing?.trace) playing = trace && { trace, since: time, play: playTrace(trace) };
    return playing ? playing.play(time - playing.since, bytes) : 0;
  }

  function enqueue(delivery: Delivery<Message>): void {
    let index = queue.length;
    while (index > 0 && queue[index - 1].arrivedAt > delivery.arrivedAt) index--;
    queue.splice(index, 0, delivery);
  }

  /** How long a lost message waits for the resend that gets through. Each failure doubles the wait. */
  function resendDelay(): number {
    let resends = 1;
    while (resends < MOST_RESENDS && path.losesResend(settings)) resends++;
    stats.resent += resends;
    return (2 * settings.latency + LOSS_DETECTION) * (2 ** resends - 1);
  }

  return {
    send(message: Message, now: number, bytes = 0): boolean {
      demandTime(now);
      demand(Number.isFinite(bytes) && bytes >= 0, 'the size of a message', 'a number of bytes, 0 or more', bytes);
      if (queue.length >= settings.capacity) {
        stats.refused++;
        return false;
      }
      stats.sent++;
      busyUntil = Math.max(busyUntil, now) + (bytes * 8000) / settings.bandwidth;
      const { delay, lost, heldBack, duplicated } = path.next(settings);
      const crossedAt = busyUntil + traceDelay(busyUntil, bytes) + delay;
      const isUdp = settings.transport === 'udp';
      if (lost && isUdp) {
        stats.lost++;
        return true;
      }
      lastInOrder = Math.max(lastInOrder, crossedAt + (lost ? resendDelay() : 0) + (isUdp ? 0 : heldBack));
      const delivery = { message, sentAt: now, arrivedAt: lastInOrder + (isUdp ? heldBack : 0) };
      enqueue(delivery);
      if (duplicated && isUdp && queue.length < settings.capacity) enqueue(delivery);
      return true;
    },
    receive(now: number): Delivery<Message>[] {
      demandTime(now);
      const waiting = queue.findIndex((delivery) => delivery.arrivedAt > now);
      const arrived = queue.splice(0, waiting < 0 ? queue.length : waiting);
      stats.delivered += arrived.length;
      return arrived;
    },
    configure(changes: Partial<LinkSettings>): void {
      settings = changeSettings(settings, changes);
    },
    clear(): void {
      queue.length = 0;
      playing = undefined;
      busyUntil = Number.NEGATIVE_INFINITY;
      lastInOrder = Number.NEGATIVE_INFINITY;
    },
    get nextArrival(): number | undefined {
      return queue[0]?.arrivedAt;
    },
    get settings(): Readonly<LinkSettings> {
      return settings;
    },
    stats,
  };
}
