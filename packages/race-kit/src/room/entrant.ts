import type { SeeThroughReason, TruthSample } from '../protocol/messages.js';
import { type Controls, IDLE } from '../sim/controls.js';
import { createRacer, lapOf, type Racer, type Rules, stepRacer } from '../sim/racer.js';
import { ticksIn } from '../sim/ticks.js';

const COLOURS = '#e6392f #2f7de6 #f2c230 #35b35a #a45ee5 #f27f1b #22c3c9 #f06eb0 #f1f1ec #a6d836 #9a6a3f #3f48b8'.split(
  ' ',
);
/** The truth is sampled once in this many ticks. A line between samples misses the path by about a centimetre. */
const TRUTH_TICKS = 3;
const TRUTH_KEPT = ticksIn(6) / TRUTH_TICKS;

/** A car in a room, whoever drives it. */
export abstract class Entrant {
  abstract readonly bot: boolean;
  readonly colour: string;
  /** The car as it is at `tick`. */
  racer: Racer;
  tick: number;
  /** The controls of the last tick that was driven. */
  controls: Readonly<Controls> = IDLE;
  /** The latest part of its real path, oldest first. */
  readonly truth: TruthSample[] = [];

  constructor(
    readonly id: string,
    readonly name: string,
    /** Its place on the grid, which also gives its colour. */
    readonly slot: number,
    protected rules: Rules,
    tick: number,
    lapsDone = 0,
  ) {
    this.colour = COLOURS[slot];
    this.tick = tick;
    this.racer = createRacer(rules, slot, { tick, lapsDone });
  }

  /** In a race with contact, why it passes through others. Undefined if it is solid. */
  get seeThrough(): SeeThroughReason | undefined {
    return undefined;
  }

  /** Drives on, as far towards the server's tick as it can. */
  abstract advance(serverTick: number): void;

  /** Goes to the grid of a new race. */
  restart(rules: Rules, tick: number): void {
    this.rules = rules;
    this.tick = tick;
    this.racer = createRacer(rules, this.slot, { resets: this.racer.resets + 1 });
    this.truth.length = 0;
  }

  protected step(racer: Racer, controls: Controls, tick: number): void {
    this.controls = controls;
    stepRacer(racer, controls, tick, this.rules);
    if (tick % TRUTH_TICKS !== 0) return;
    const isRacing = tick > this.rules.startTick && racer.finishTick === null;
    const lap = isRacing ? lapOf(racer, this.rules) : 0;
    this.truth.push({ tick, x: racer.x, z: racer.z, heading: racer.heading, lap, resets: racer.resets });
    if (this.truth.length > TRUTH_KEPT) this.truth.shift();
  }
}
