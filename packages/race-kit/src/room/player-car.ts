import { createInputBuffer, type InputBuffer } from '@ghostline/core';
import { CONTROLS_CODEC } from '../protocol/inputs.js';
import { GRACE_TICKS, MOST_INPUTS } from '../protocol/limits.js';
import type { SeeThroughReason } from '../protocol/messages.js';
import type { Controls } from '../sim/controls.js';
import type { Rules } from '../sim/racer.js';
import type { ContactStatus } from './contact-status.js';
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
  /** Undefined in a race without contact. */
  contact: ContactStatus | undefined;
  /** Up to this tick of the server's, late inputs were agreed in a quiet window, and are no outage. */
  quietUntil = 0;
  readonly inputs: InputBuffer<Controls> = createInputBuffer({
    codec: CONTROLS_CODEC,
    tick: this.tick,
    maxWait: GRACE_TICKS,
    // Controls that are 3 s old are no guess at all: with no twin, the car coasts.
    maxRepeat: 0,
    capacity: MOST_INPUTS,
    fill: (tick) => this.twinDriver?.controlsFor(tick, this.rules),
  });

  override get seeThrough(): SeeThroughReason | undefined {
    return this.contact?.seeThrough;
  }

  advance(serverTick: number): void {
    while (this.inputs.isReady(serverTick)) {
      const controls = this.inputs.take(++this.tick);
      const { resets } = this.racer;
      this.step(this.racer, controls, this.tick);
      if (this.racer.resets !== resets) this.contact?.notePutBack(this.tick);
      if (!this.inputs.wasMissing) this.twinDriver?.observe(this.tick, controls, this.racer, this.rules);
    }
  }

  override restart(rules: Rules, tick: number): void {
    this.twinDriver?.forget();
    // Drops the inputs of the old race.
    this.inputs.take(tick);
    super.restart(rules, tick);
  }
}
