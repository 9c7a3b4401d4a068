import { demand, isNumber, isObject, type Rule } from '../check.js';
import type { EntityId } from '../types/remotes.js';

/** What every client needs to put a message in the same place. Add the game's own fields beside these. */
export interface Stamp {
  /** When it was made, in ms on the shared clock. */
  time: number;
  /** Who made it. `1` and `'1'` are the same. */
  sender: EntityId;
  /** Orders one sender's messages of one instant, and tells them from duplicates. Default: 0. */
  sequence?: number;
}

/** `'late'` missed its deadline. `'full'` found the queue at its capacity, with nothing due later than itself. */
export type Admission = 'accepted' | 'late' | 'duplicate' | 'invalid' | 'full';

/** Holds messages, the client's own too, until the moment at which they take effect everywhere. */
export interface Playout<Message extends Stamp = Stamp> {
  /** Takes a message, uncopied. For one's own, `arrivedAt` is its time. Never throws on network data. */
  add(message: Message, arrivedAt: number): Admission;
  /** Takes off all that is due by `now`, in order of time, sender and sequence. Add what has arrived first. */
  release(now: number): Message[];
  /** The moment at which a message made at `time` takes effect. To arrive at that moment is to be in time. */
  deadline(time: number): number;
  /** The moment of the game that is on screen at `now`. Draw at it for dead reckoning to cover lost messages. */
  shownTime(now: number): number;
  /** Drops every message and forgets the time, as for a new match. */
  clear(): void;
  /** The number of messages held. */
  readonly size: number;
}

export interface PlayoutOptions {
  /** The most messages held. Then the one due last makes way. Too low, and clients disagree. Default: 4,096. */
  capacity?: number;
}

export const A_CAPACITY: Rule = [(value) => Number.isInteger(value) && Number(value) > 0, 'a whole number above 0'];

interface Entry<Message> {
  message: Message;
  time: number;
  sender: string;
  sequence: number;
}

/** Senders compare by code unit, as a locale would differ between clients. */
const compare = <Message>(a: Entry<Message>, b: Entry<Message>): number =>
  a.time - b.time || Number(a.sender > b.sender) - Number(a.sender < b.sender) || a.sequence - b.sequence;

const isStamp = (value: unknown): boolean =>
  isObject(value) &&
  isNumber(value.time) &&
  (typeof value.sender === 'string' || isNumber(value.sender)) &&
  isNumber(value.sequence ?? 0);

/** `deadline` must never fall as time rises, so that one order serves for both. */
export function createPlayout<Message extends Stamp>(
  deadline: (time: number) => number,
  lag: number,
  capacity = 4096,
): Playout<Message> {
  const waiting: Entry<Message>[] = [];
  /** Those released on their very deadline: a copy could still arrive in time. */
  let justReleased: Entry<Message>[] = [];
  let releasedTo = -Infinity;

  return {
    add(message: Message, arrivedAt: number): Admission {
      if (!isStamp(message) || !isNumber(arrivedAt)) return 'invalid';
      const entry = { message, time: message.time, sender: String(message.sender), sequence: message.sequence ?? 0 };
      if (Math.max(arrivedAt, releasedTo) > deadline(entry.time)) return 'late';
      let at = waiting.length;
      while (at > 0 && compare(waiting[at - 1], entry) > 0) at--;
      const isSame = (other: Entry<Message>): boolean => compare(other, entry) === 0;
      if ((at > 0 && isSame(waiting[at - 1])) || justReleased.some(isSame)) return 'duplicate';
      if (at === capacity) return 'full';
      waiting.splice(at, 0, entry);
      if (waiting.length > capacity) waiting.pop();
      return 'accepted';
    },
    release(now: number): Message[] {
      demand(isNumber(now), 'the time of release', 'a finite number of ms', now);
      const firstHeld = waiting.findIndex(({ time }) => deadline(time) > now);
      const due = waiting.splice(0, firstHeld < 0 ? waiting.length : firstHeld);
      releasedTo = Math.max(releasedTo, now);
      justReleased = [...justReleased, ...due].filter(({ time }) => deadline(time) === releasedTo).slice(-capacity);
      return due.map(({ message }) => message);
    },
    deadline,
    shownTime: (now: number): number => now - lag,
    clear(): void {
      waiting.length = justReleased.length = 0;
      releasedTo = -Infinity;
    },
    get size(): number {
      return waiting.length;
    },
  };
}
