import { decodeInput } from '../protocol/inputs.js';
import { GRACE_TICKS, MOST_INPUTS } from '../protocol/limits.js';
import { type Controls, IDLE } from '../sim/controls.js';
import type { Rules } from '../sim/racer.js';
import { Entrant } from './entrant.js';
import type { TwinDriver } from './twin-driver.js';

/**
 * The late-input rule. Every input is applied at the tick that it names, once, and never before the server reaches that
 * tick. A car with no input for its next tick waits there, and catches up when the inputs come. A tick that has waited
 * out the grace is driven without the player: by their twin, if they have one.
 */
export class PlayerCar extends Entrant {
  readonly bot = false;
  twinDriver: TwinDriver | undefined;
  /** Up to this tick of the server's, late inputs were agreed in a quiet window, and are no outage. */
  quietUntil = 0;
  /** The inputs of the ticks after `tick`, with no gaps. */
  readonly #queue: Controls[] = [];

  /** No input is needed up to this tick. */
  get received(): number {
    return this.tick + this.#queue.length;
  }

  /** Takes a run of encoded inputs. The first word on each tick stands, and a run that leaves a gap is ignored. */
  take(from: number, inputs: string, serverTick: number): void {
    if (from > this.received + 1) return;
    const last = Math.min(from + inputs.length / 2 - 1, serverTick + MOST_INPUTS);
    while (this.received < last) this.#queue.push(decodeInput(inputs, this.received + 1 - from));
  }

  advance(serverTick: number): void {
    while (this.tick < serverTick && (this.#queue.length > 0 || this.tick < serverTick - GRACE_TICKS)) {
      const tick = ++this.tick;
      const controls = this.#queue.shift();
      this.step(this.racer, controls ?? this.twinDriver?.controlsFor(tick, this.rules) ?? IDLE, tick);
      if (controls) this.twinDriver?.observe(tick, controls, this.racer, this.rules);
    }
  }

  override restart(rules: Rules, tick: number): void {
    this.#queue.splice(0, tick - this.tick);
    this.twinDriver?.forget();
    super.restart(rules, tick);
  }
}
