import { A_FUNCTION, checkOptions, demand, isObject, type Rule } from '../check.js';
import type { InputCodec, TickInput } from './input-codec.js';

/** The options of `createInputBuffer`. */
export interface InputBufferOptions<Input> {
  /** Reads the packets. It has the same fields as the client's. */
  codec: Pick<InputCodec<Input>, 'neutral' | 'decode'>;
  /** The server's tick as the player joins. The first input taken is for the tick after it. */
  tick: number;
  /**
   * How many ticks `isReady` waits for a missing input. Too low, and a lag spike corrects the player; too high, and they
   * stand still for others, and a cheat can choose inputs with that much hindsight. Default: 0.
   */
  maxWait?: number;
  /**
   * For how many ticks the newest input stands in for missing ones, before the neutral input does. Too low, and a lag
   * spike lets go of the throttle; too high, and a player who has gone drives on. Default: 15.
   */
  maxRepeat?: number;
  /**
   * How many ticks of inputs are kept, beyond the last one taken. Too low, and the inputs of a client with a long lead
   * must be sent again; too high only costs memory. It must exceed `maxWait`. Default: 600.
   */
  capacity?: number;
  /** Supplies a missing input, from a twin or a bot. If it returns undefined, `maxRepeat` decides. Default: none. */
  fill?: (tick: number) => Input | undefined;
}

/** One player's inputs on the server. Each is handed out once, for the tick that it names. */
export interface InputBuffer<Input> {
  /**
   * Takes a packet, and never throws. Returns false if it cannot be decoded. The first input heard for a tick stands,
   * and one for a tick already taken is never applied at that tick.
   */
  receive(packet: unknown): boolean;
  /**
   * The input for `tick`, or a stand-in if it is missing. Inputs for earlier ticks are dropped. Ticks only go up.
   * Default: the tick after the last one taken.
   */
  take(tick?: number): Input;
  /**
   * For a server that lets each player wait for late inputs. True if the server has reached the next tick, and its input
   * has either come or been waited for `maxWait` ticks.
   */
  isReady(serverTick: number): boolean;
  /** The inputs that wait for the ticks after the last one taken, up to the first gap and at most `most`, by default 16. */
  peek(most?: number): Input[];
  /** The last tick taken. */
  readonly tick: number;
  /** True if the last input taken was a stand-in. */
  readonly wasMissing: boolean;
  /** The tick to acknowledge: the client need not send any input up to it again. */
  readonly ack: number;
}

const A_TICK_COUNT: Rule = [(value) => Number.isSafeInteger(value) && Number(value) >= 0, 'a whole number, 0 or more'];

/**
 * Makes the server's input buffer for one player. However inputs bunch up, the player gets one for each tick.
 *
 * @example
 * const codec = createInputCodec({ steer: { min: -1, max: 1 } });
 * const buffer = createInputBuffer({ codec, tick: 0 });
 * socket.onmessage = (event) => buffer.receive(event.data);
 *
 * // In each of the server's ticks
 * const { steer } = buffer.take();
 * socket.emit('state', { tick: buffer.tick, ack: buffer.ack, steer });
 */
export function createInputBuffer<Input>(options: InputBufferOptions<Input>): InputBuffer<Input> {
  const owner = 'createInputBuffer';
  const A_CODEC: Rule = [(value) => isObject(value) && typeof value.decode === 'function', 'an input codec'];
  const count = A_TICK_COUNT;
  const rules = { codec: A_CODEC, tick: count, maxWait: count, maxRepeat: count, capacity: count, fill: A_FUNCTION };
  checkOptions(owner, options, rules);
  for (const name of ['codec', 'tick'] as const) {
    demand(options[name] !== undefined, `the option "${name}" of ${owner}`, rules[name][1], undefined);
  }
  const { codec, maxWait = 0, maxRepeat = 15, capacity = 600, fill } = options;
  demand(capacity > maxWait, `the option "capacity" of ${owner}`, `above maxWait, which is ${maxWait}`, capacity);

  const inputs = new Map<number, Input>();
  let taken = options.tick;
  let ack = taken;
  let wasMissing = false;
  /** The player's newest input for a tick up to `taken`, whether or not it came in time. */
  let newest: TickInput<Input> | undefined;

  function advanceAck(): void {
    ack = Math.max(ack, taken);
    while (inputs.has(ack + 1)) ack++;
  }

  function standIn(tick: number): Input {
    const repeated = newest && tick - newest.tick <= maxRepeat ? newest.input : codec.neutral;
    return fill?.(tick) ?? repeated;
  }

  return {
    receive(packet: unknown): boolean {
      const run = codec.decode(packet);
      if (!run) return false;
      for (const entry of run) {
        const { tick, input } = entry;
        if (tick > taken && tick <= taken + capacity && !inputs.has(tick)) inputs.set(tick, input);
        // A late input is still the best guess at the next, so a player whose every input is late can steer.
        if (tick <= taken && tick > (newest?.tick ?? -1)) newest = entry;
      }
      advanceAck();
      return true;
    },
    take(tick: number = taken + 1): Input {
      if (!Number.isSafeInteger(tick) || tick <= taken) {
        demand(false, 'the tick given to take', `a whole number above the last one taken, ${taken}`, tick);
      }
      for (let at = taken + 1; at <= tick && at <= taken + capacity; at++) {
        const input = inputs.get(at);
        if (input !== undefined) newest = { tick: at, input };
        inputs.delete(at);
      }
      taken = tick;
      advanceAck();
      wasMissing = newest?.tick !== tick;
      return newest && !wasMissing ? newest.input : standIn(tick);
    },
    isReady: (serverTick: number): boolean =>
      taken < serverTick && (inputs.has(taken + 1) || taken < serverTick - maxWait),
    peek: (most = 16): Input[] =>
      Array.from({ length: Math.min(most, ack - taken) }, (_, index) => inputs.get(taken + 1 + index) as Input),
    get tick(): number {
      return taken;
    },
    get wasMissing(): boolean {
      return wasMissing;
    },
    get ack(): number {
      return ack;
    },
  };
}
