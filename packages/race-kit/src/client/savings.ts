import { createRadioModel, RADIO_KINDS, type RadioKind, type RadioModel } from '@ghostline/power';
import { SNAPSHOT_TICKS } from '../protocol/limits.js';
import { TICK_MS } from '../sim/ticks.js';

/** What the battery saver has done since it was switched on. */
export interface Savings {
  /** Whether each of the last 100 tenths of a second was quiet, oldest first. */
  readonly recent: readonly boolean[];
  /** The share of messages, both ways, that were never sent. The truth is not counted. */
  readonly traffic: number;
  /** The share of each radio's energy, by its model. */
  readonly modelledEnergy: Readonly<Record<RadioKind, number>>;
}

const STATE_INTERVAL = SNAPSHOT_TICKS * TICK_MS;
const RECENT = 100;

/** Counts the messages that passed, and those that would have with no windows. */
export class SavingsMeter implements Savings {
  readonly recent: boolean[] = [];
  readonly radios: Record<'real' | 'usual', RadioModel[]>;
  readonly #counts = { real: 0, usual: 0 };
  #now: number;

  constructor(start: number) {
    const model = (kind: RadioKind): RadioModel => createRadioModel(kind, { start });
    this.radios = { real: RADIO_KINDS.map(model), usual: RADIO_KINDS.map(model) };
    this.#now = start;
  }

  count(side: 'real' | 'usual', now: number): void {
    this.#counts[side]++;
    for (const radio of this.radios[side]) radio.packet(now);
  }

  advance(now: number, quietUntil = Number.NEGATIVE_INFINITY): void {
    this.#now = Math.max(this.#now, now - RECENT * STATE_INTERVAL);
    for (; this.#now + STATE_INTERVAL <= now; this.#now += STATE_INTERVAL) {
      const isQuiet = this.#now + STATE_INTERVAL < quietUntil;
      if (isQuiet) this.count('usual', this.#now + STATE_INTERVAL);
      if (this.recent.push(isQuiet) > RECENT) this.recent.shift();
    }
  }

  get traffic(): number {
    return this.#counts.usual > 0 ? 1 - this.#counts.real / this.#counts.usual : 0;
  }

  get modelledEnergy(): Record<RadioKind, number> {
    const shares = RADIO_KINDS.map((kind, i) => {
      const [real, usual] = [this.radios.real[i], this.radios.usual[i]].map((radio) => radio.report(this.#now));
      return [kind, usual.modelledEnergy > 0 ? 1 - real.modelledEnergy / usual.modelledEnergy : 0];
    });
    return Object.fromEntries(shares);
  }
}
