import { isNumber } from '../check.js';
import type { Clock } from '../timing/shared-clock.js';
import type { Interpolator, PoseSource, Receipt, Snapshot } from '../types/remotes.js';

/** Where an adapter's time comes from. */
export interface TimeOptions {
  /**
   * The clock of the snapshots' `time`: one from `createClock()` whose pings are timed by `performance.now()`, or a
   * function that tells the shared time in ms. Default: `performance.now()`, which suits the `latency` option.
   */
  clock?: Pick<Clock, 'sharedTime' | 'synced'> | (() => number);
  /** The instant to draw, in ms on that clock, for a game whose own player runs ahead of it. Default: now. */
  drawTime?: () => number;
}

export interface Timeline<Data> {
  receive(id: string | number, snapshot: Snapshot<Data>): Receipt;
  update(): void;
  despawn(id: string | number, time?: number): void;
  override(id: string | number, source: PoseSource<Data> | undefined): void;
  shownTime(id: string | number): number | undefined;
}

/** The instant that the poses show, in ms. It is passed as an object, as V8 would allocate to pass the number. */
export interface Frame {
  time: number;
}

/** Drives `remotes` by the given clock, and bridges the time before that clock has synced. It keeps `frame` current. */
export function createTimeline<Data>(
  remotes: Interpolator<Data>,
  localTime: () => number,
  frame: Frame,
  { clock = localTime, drawTime, timeUnit = 1 }: TimeOptions & { timeUnit?: number },
): Timeline<Data> {
  /** Shared less local time, as far as stamps show it before the clock has synced. It is short by the latency. */
  let guess: number | undefined;
  /** Whether snapshots with no stamp were placed on the local clock, when nothing yet told of the shared one. */
  let beganLocally = false;
  /** Added to every shared time, so that a timeline that began locally goes on without a jump. Mostly 0. */
  let shift = 0;

  const isSynced = (): boolean => typeof clock === 'function' || clock.synced;

  function now(): number {
    if (typeof clock === 'function') return clock();
    const local = localTime();
    if (!clock.synced && guess === undefined) return local;
    const shared = clock.synced ? clock.sharedTime(local) : local + (guess ?? 0);
    if (beganLocally) shift = local - shared;
    beganLocally = false;
    return shared + shift;
  }

  return {
    receive(id: string | number, snapshot: Snapshot<Data>): Receipt {
      const time: unknown = snapshot?.time;
      const guessBefore = guess;
      const shiftBefore = shift;
      const hadBegunLocally = beganLocally;
      const isGuessing = !isSynced();
      if (isGuessing && isNumber(time)) guess = Math.max(guess ?? -Infinity, time * timeUnit - localTime());
      else if (isGuessing && guess === undefined) beganLocally = true;
      const arrivedAt = now();
      const placed = shift !== 0 && isNumber(time) ? { ...snapshot, time: time + shift / timeUnit } : snapshot;
      const receipt = remotes.receive(id, placed, arrivedAt);
      if (receipt === 'invalid') [guess, shift, beganLocally] = [guessBefore, shiftBefore, hadBegunLocally];
      return receipt;
    },
    update(): void {
      if (!isSynced() && guess === undefined && !beganLocally) return;
      const time = now();
      frame.time = drawTime && isSynced() ? drawTime() + shift : time;
      remotes.update(frame.time);
    },
    despawn(id: string | number, time?: number): void {
      remotes.despawn(id, isNumber(time) ? time + shift / timeUnit : time);
    },
    override(id: string | number, source: PoseSource<Data> | undefined): void {
      remotes.override(id, typeof source === 'function' ? (time) => source(time - shift) : source);
    },
    shownTime(id: string | number): number | undefined {
      const shown = remotes.shownTime(id);
      return shown === undefined ? undefined : shown - shift / timeUnit;
    },
  };
}
