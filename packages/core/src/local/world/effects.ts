import type { PredictedWorldOptions, WorldEffect } from './types.js';

/** A correction can move an effect by this many ms, and it is still the same one. */
const SLACK_MS = 100;
/** A played effect is remembered for this many ms of the server's time, so that its report does not play it again. */
const MEMORY_MS = 3000;
/** Of a longer report, only the newest are read. */
const MOST_REPORTED = 1024;

interface Played {
  readonly effect: WorldEffect;
  /** As of the latest simulation. */
  tick: number;
  /** Whether the simulation now running has yet to emit it, and whether that has undone it. */
  isUnclaimed: boolean;
  isUndone: boolean;
  /** The server's tick for it, once reported. */
  reportedTick?: number;
  isSettled: boolean;
}

type Listeners = Pick<PredictedWorldOptions<unknown>, 'onEffect' | 'onEffectDenied'>;

/** Plays each effect once, however often its tick is simulated, and tells which the server denies. */
export class Effects {
  #played: Played[] = [];
  readonly #slack: number;
  readonly #memory: number;
  /** Reports from this tick and before are of effects from before the player joined, or that are forgotten. */
  #since: number;
  readonly #listeners: Listeners;

  constructor(tick: number, tickLength: number, listeners: Listeners) {
    this.#since = tick;
    this.#slack = Math.ceil(SLACK_MS / tickLength);
    this.#memory = MEMORY_MS / tickLength;
    this.#listeners = listeners;
  }

  emit(key: string, tick: number): void {
    const played = this.#nearest({ key, tick }, ({ isUnclaimed }) => isUnclaimed) ?? this.#play({ key, tick });
    Object.assign(played, { tick, isUnclaimed: false, isUndone: false });
  }

  /** The ticks after `tick` are about to be replayed. One from just before may turn out to come later. */
  rollBack(tick: number): void {
    for (const played of this.#played) {
      played.isUnclaimed = played.reportedTick === undefined && played.tick > tick - this.#slack;
      played.isUndone ||= played.tick > tick;
    }
  }

  /** Takes the server's tick, with its recent effects if it reports them. */
  settle(tick: number, reported: readonly WorldEffect[] | undefined): void {
    this.#since = Math.max(this.#since, tick - this.#memory);
    for (const effect of reported?.slice(-MOST_REPORTED) ?? []) {
      const isKnown = this.#played.some(
        (played) => played.effect.key === effect.key && played.reportedTick === effect.tick,
      );
      if (isKnown || effect.tick <= this.#since || effect.tick > tick) continue;
      const isOpen = ({ reportedTick }: Played): boolean => reportedTick === undefined;
      const played = this.#nearest(effect, isOpen) ?? this.#play({ key: effect.key, tick: effect.tick });
      played.reportedTick = effect.tick;
    }
    for (const played of this.#played) {
      if (played.isSettled || played.tick + this.#slack > tick) continue;
      played.isSettled = true;
      if (reported ? played.reportedTick === undefined : played.isUndone)
        this.#listeners.onEffectDenied?.(played.effect);
    }
    this.#played = this.#played.filter((played) => played.tick + this.#slack >= this.#since);
  }

  #nearest({ key, tick }: WorldEffect, isFree: (played: Played) => boolean): Played | undefined {
    const gap = (played: Played): number => Math.abs(played.tick - tick);
    const matches = this.#played.filter(
      (played) => played.effect.key === key && gap(played) <= this.#slack && isFree(played),
    );
    return matches.sort((a, b) => gap(a) - gap(b))[0];
  }

  #play(effect: WorldEffect): Played {
    const played = { effect, tick: effect.tick, isUnclaimed: false, isUndone: false, isSettled: false };
    this.#played.push(played);
    this.#listeners.onEffect?.(effect);
    return played;
  }
}
