import { createTwin, type Divergence, type Twin } from '@ghostline/twin';
import { gapBetween } from '../math.js';
import { SNAPSHOT_TICKS } from '../protocol/limits.js';
import { type Controls, IDLE } from '../sim/controls.js';
import { copyRacer, type Racer, type Rules, stepRacer } from '../sim/racer.js';
import { TICK_MS, ticksIn } from '../sim/ticks.js';
import { learnHabits, USUAL_HABITS } from '../twin/habits.js';
import { createRaceModel, type Driven, type RaceModel } from '../twin/index.js';

/** A player who came back far from where their twin had driven. */
export interface RaceDivergence {
  /** The car's id. */
  id: string;
  /** How long the twin had driven, in ms. */
  duration: number;
  /** In metres. */
  distance: number;
}

export interface TwinSettings {
  /** With false, a car that waits for inputs is not shown to move, and after the wait it coasts. Default: true. */
  twin?: boolean | undefined;
  onDivergence?: ((divergence: RaceDivergence) => void) | undefined;
}

/** The twin drives for this long after a player's last input. Then the car coasts. */
const LIMIT = ticksIn(5);
/** A car that is behind by less is shown as it is: its snapshot is still newer than the one before. */
const SHORTEST_OUTAGE = SNAPSHOT_TICKS;
/** In metres: about two cars' lengths. */
const TOLERANCE = 8;

/** For this long an outage is not replaced by a shorter one, so that even a page with few frames gets to read it. */
const OUTAGE_KEPT = ticksIn(3);

let model: RaceModel | undefined;

/** The twin's part in one player's car. It gives the room controls and something to show, and never a lap or a finish. */
export class TwinDriver {
  /** How long the twin last drove, and how many metres from the real car it ended. */
  lastOutage: { ticks: number; miss: number } | null = null;
  readonly #twin: Twin<Driven, Rules>;
  #outageEnded = 0;
  #habits = USUAL_HABITS;
  #lastInput: { tick: number; resets: number } | undefined;

  constructor(
    private readonly id: string,
    onDivergence: TwinSettings['onDivergence'],
  ) {
    const report = ({ ticksAhead, distance }: Divergence<Driven>): void => {
      this.#noteOutage(ticksAhead, distance);
      if (distance > TOLERANCE) onDivergence?.({ id, duration: ticksAhead * TICK_MS, distance });
    };
    const distance = (a: Driven, b: Driven): number => gapBetween(a.racer, b.racer);
    model ??= createRaceModel();
    this.#twin = createTwin(model, { limit: LIMIT, divergence: { distance, tolerance: 0, report } });
  }

  /** Takes a tick that the player drove. */
  observe(tick: number, controls: Controls, racer: Racer, rules: Rules): void {
    const { resets } = racer;
    // What came before being put back on the road says nothing about what follows.
    if (resets !== this.#lastInput?.resets) this.forget();
    this.#lastInput = { tick, resets };
    this.#habits = learnHabits(this.#habits, controls, racer, rules.track);
    this.#twin.observe(this.id, tick, { controls, habits: this.#habits, racer }, rules);
  }

  #noteOutage(ticks: number, distance: number): void {
    const tick = this.#lastInput?.tick ?? 0;
    if (ticks < (this.lastOutage?.ticks ?? 0) && tick - this.#outageEnded < OUTAGE_KEPT) return;
    this.lastOutage = { ticks, miss: Math.round(distance * 100) / 100 };
    this.#outageEnded = tick;
  }

  forget(): void {
    this.#twin.remove(this.id);
    this.#lastInput = undefined;
  }

  /** For a tick that has waited out the grace. These are the controls that everyone was shown. */
  controlsFor(tick: number, rules: Rules): Controls {
    return this.#twin.predict(this.id, tick, rules)?.controls ?? IDLE;
  }

  /** Where a car that waits at `tick` will be at `serverTick` if no input comes. Undefined if there is no outage. */
  show(
    car: { tick: number; racer: Racer },
    serverTick: number,
    rules: Rules,
  ): { racer: Racer; twin: boolean } | undefined {
    if (!this.#lastInput || serverTick - car.tick < SHORTEST_OUTAGE) return undefined;
    const driven = Math.min(serverTick, this.#lastInput.tick + LIMIT);
    const predicted = driven > car.tick ? this.#twin.predict(this.id, driven, rules) : undefined;
    const racer = predicted?.racer ?? copyRacer(car.racer);
    for (let tick = Math.max(driven, car.tick) + 1; tick <= serverTick; tick++) stepRacer(racer, IDLE, tick, rules);
    return { racer, twin: driven === serverTick };
  }
}
