/** One player's state at one tick, split into a message for each engine. Messages are plain data. */
export interface Messages {
  /** What the player does: their controls. */
  behaviour?: unknown;
  /** How their body moves. */
  physics?: unknown;
  /** What the game makes of that: laps, score, being out of bounds. */
  rules?: unknown;
}

/** `'behaviour'`, `'physics'` or `'rules'`. */
export type EngineName = keyof Messages;

/** What an engine knows when it predicts a tick. It must change none of it. */
export interface Step<M extends Messages, World> {
  /** The tick being predicted. */
  readonly tick: number;
  /** How far that is from the last real tick: 1 for the first prediction. */
  readonly ticksAhead: number;
  /** Whatever the game passed in, such as its track. */
  readonly world: World;
  /** This tick so far: new messages from the engines before this one, and the last tick's for the rest. */
  readonly next: Readonly<M>;
  /** The messages of an earlier tick: 0 is the last one. It reaches `history` ticks into the real ones. */
  past(ticksAgo: number): Readonly<M>;
}

/** A trained network, from `networkEngine`, or the game's own code. */
export interface Engine<M extends Messages, World, Message> {
  /** How many ticks it looks at. Default: 1. */
  readonly history?: number;
  /** Returns a new message, or undefined to decline. */
  predict(step: Step<M, World>): Message | undefined;
  /** Asked when this one has too short a history, declines, or gives NaN or Infinity. Default: the message is held. */
  readonly fallback?: Engine<M, World, Message> | undefined;
}

/** A game as its twin sees it. The engines run in the order behaviour, physics, rules; an absent one holds its message. */
export interface Model<State, M extends Messages, World> {
  /** Splits a state. The twin keeps the messages, so they must share nothing that the game will change. */
  demultiplex(state: State): M;
  /** Assembles a state in the game's ordinary format. */
  multiplex(messages: M): State;
  /** Predicts the player's controls. Default: the last ones are repeated. */
  readonly behaviour?: Engine<M, World, M['behaviour']> | undefined;
  /** Moves the body under those controls. Default: its message is held. */
  readonly physics?: Engine<M, World, M['physics']> | undefined;
  /** Applies the game's rules to that move. Default: its message is held. */
  readonly rules?: Engine<M, World, M['rules']> | undefined;
}

export const ENGINE_NAMES: readonly EngineName[] = ['behaviour', 'physics', 'rules'];

function isFiniteThroughout(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  return typeof value !== 'object' || value === null || Object.values(value).every(isFiniteThroughout);
}

/** The most ticks that any engine of a model looks at. */
export function historyOf<State, M extends Messages, World>(model: Model<State, M, World>): number {
  const reach = (engine: Engine<M, World, unknown> | undefined): number =>
    engine ? Math.max(engine.history ?? 1, reach(engine.fallback)) : 1;
  return Math.max(...ENGINE_NAMES.map((name) => reach(model[name])));
}

/** A run of ticks that goes on from real ones by prediction. */
export class RollOut<State, M extends Messages, World> {
  readonly #known: number;
  readonly #ticks: M[];

  /** `history` is oldest first, and ends at the tick `from`. */
  constructor(
    private readonly model: Model<State, M, World>,
    history: readonly M[],
    readonly from: number,
  ) {
    this.#ticks = [...history];
    this.#known = history.length;
  }

  get lastTick(): number {
    return this.from + this.#ticks.length - this.#known;
  }

  /** The messages of a tick after `from`, predicting as far as it if need be. */
  at(tick: number, world: World): M {
    while (this.lastTick < tick) this.#extend(world);
    return this.#ticks[this.#known - 1 + tick - this.from];
  }

  #extend(world: World): void {
    const ticks = this.#ticks;
    const past = (ticksAgo: number): M => ticks[Math.max(0, ticks.length - 1 - ticksAgo)];
    const next = { ...past(0) };
    const tick = this.lastTick + 1;
    const step = { tick, ticksAhead: tick - this.from, world, next, past };
    for (const name of ENGINE_NAMES) {
      let engine: Engine<M, World, unknown> | undefined = this.model[name];
      for (; engine; engine = engine.fallback) {
        // Only real ticks count: a history made of guesses says nothing about the player.
        const message = (engine.history ?? 1) <= this.#known ? engine.predict(step) : undefined;
        if (message === undefined || !isFiniteThroughout(message)) continue;
        (next as Messages)[name] = message;
        break;
      }
    }
    // Through the ordinary format, where one engine may overrule another, as when the rules move a body.
    ticks.push(this.model.demultiplex(this.model.multiplex(next)));
  }
}
