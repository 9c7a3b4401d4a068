import { A_DURATION, A_FUNCTION, checkOptions, demand, isNumber, isObject, type Rule } from '../check.js';
import type { Bytes } from '../codec/bytes.js';
import { type Clock, createClock } from '../timing/shared-clock.js';
import type { InputCodec, TickInput } from './input-codec.js';
import { Lead } from './lead.js';

/** What a tick loop drives: the client's prediction, such as `createLocalPlayer` makes. */
export interface TickPredictor<Input> {
  /** The newest tick predicted. */
  readonly tick: number;
  /** That tick's time on the server's clock, in ms. */
  readonly time: number;
  /** Predicts the next tick. */
  advance(input: Input): unknown;
  /** The inputs that no server state has covered, oldest first. */
  pendingInputs(): readonly TickInput<Input>[];
}

/** `NoInfer`, which TypeScript has only from 5.4. */
type NotInferred<T> = [T][T extends unknown ? 0 : never];

/** The options of `createTickLoop`. */
export interface TickLoopOptions<Input, Packet = Bytes> {
  /** Rounds each input before it is predicted, and packs those that are unacknowledged. */
  codec: Pick<InputCodec<Input, Packet>, 'quantize' | 'encode'>;
  /** The player's input for `tick`. `overdue` is how many ms ago that tick was due: under a frame, except after a pause. */
  readInput: (tick: number, overdue: number) => NotInferred<Input>;
  /** Sends a packet to the server's input buffer. It may be lost, repeated or overtaken. */
  sendInputs: (packet: Packet) => void;
  /** Sends a ping. The server answers at once with `sentAt` and its own time, which go to `receivePong`. */
  sendPing: (sentAt: number) => void;
  /**
   * How many ms before its tick an input is made, beyond the uplink's delay and jitter. Too low, and one lost packet
   * makes inputs late; too high, and everyone else is predicted further. Default: 85, which at 60 Hz covers the wait
   * for the next packet, another in case that is lost, and a tick.
   */
  margin?: number;
  /**
   * The least time between input packets, in ms. Too low costs bandwidth; too high needs a larger `margin`. Default: 30,
   * so that at 60 frames a second every other frame sends.
   */
  sendInterval?: number;
  /** The time between pings, in ms. Too low, and the lead chases jitter; too high, and it is slow to adapt. Default: 250. */
  pingInterval?: number;
  /**
   * The most ticks that one `update` runs. Too low, and a slow device never catches up; too high, and the frame after a
   * pause is a long one. Default: 60.
   */
  maxTicksPerUpdate?: number;
}

/** The client's fixed-tick loop. Local times are in ms, on any steady clock, such as `performance.now()`. */
export interface TickLoop<Input> {
  /**
   * Call it in each frame. It pings, runs the ticks that are due, sends inputs, and returns the time to draw, on the
   * server's clock. With no predictor yet, it runs no ticks. Until the first pong it only pings, and returns the
   * predictor's time, or 0.
   */
  update(now: number, predictor?: TickPredictor<Input>): number;
  /** Takes the answer to a ping, which came at the local time `receivedAt`. A malformed or repeated one is ignored. */
  receivePong(sentAt: number, serverTime: number, receivedAt: number): void;
  /** Takes the `ack` of the server's input buffer. Without it, each input is sent until a server state covers its tick. */
  acknowledge(tick: number): void;
  /** The server's time, and the round trip, from those pings. */
  readonly clock: Clock;
  /** How many ms ahead of the server's present the last `update` was. */
  readonly lead: number;
}

/** A predictor that is more ms behind has been asleep. The next server state moves it on, with no ticks to run. */
const LONGEST_CATCH_UP = 10_000;

function checkTickLoopOptions<Input, Packet>(options: TickLoopOptions<Input, Packet>): void {
  const isCodec = (value: unknown): boolean =>
    isObject(value) && typeof value.quantize === 'function' && typeof value.encode === 'function';
  const rules: Record<keyof typeof options, Rule> = {
    codec: [isCodec, 'an input codec'],
    readInput: A_FUNCTION,
    sendInputs: A_FUNCTION,
    sendPing: A_FUNCTION,
    margin: A_DURATION,
    sendInterval: A_DURATION,
    pingInterval: A_DURATION,
    maxTicksPerUpdate: [(value) => Number.isInteger(value) && Number(value) > 0, 'a whole number above 0'],
  };
  checkOptions('createTickLoop', options, rules);
  for (const name of ['codec', 'readInput', 'sendInputs', 'sendPing'] as const) {
    demand(options[name] !== undefined, `the option "${name}" of createTickLoop`, rules[name][1], undefined);
  }
}

/**
 * Makes the client's fixed-tick loop. It runs ahead of the server, by a lead that follows the connection, so that each
 * input arrives just before its tick. It reads no clock and starts no timer.
 *
 * @example
 * const player = createLocalPlayer({
 *   state: { x: 0 },
 *   tickLength: 1000 / 60,
 *   step: (state, input: { move: number }) => ({ x: state.x + input.move }),
 *   locate: (state) => ({ position: [state.x, 0] }),
 * });
 * const loop = createTickLoop({
 *   codec: createInputCodec({ move: { min: -1, max: 1 } }),
 *   readInput: () => ({ move: 1 }),
 *   sendInputs: (packet) => socket.emit('inputs', packet),
 *   sendPing: (sentAt) => socket.emit('ping', sentAt),
 * });
 * socket.on('pong', (sentAt, serverTime) => loop.receivePong(sentAt, serverTime, performance.now()));
 *
 * // In each frame
 * const pose = player.pose(loop.update(performance.now(), player));
 */
export function createTickLoop<Input, Packet = Bytes>(options: TickLoopOptions<Input, Packet>): TickLoop<Input> {
  checkTickLoopOptions(options);
  const { codec, readInput, sendInputs, sendPing } = options;
  const { margin = 85, sendInterval = 30, pingInterval = 250, maxTicksPerUpdate = 60 } = options;
  const clock = createClock();
  const adaptiveLead = new Lead(margin);
  let lead = 0;
  let ack = Number.NEGATIVE_INFINITY;
  let pingedAt = Number.NEGATIVE_INFINITY;
  let sentAt = Number.NEGATIVE_INFINITY;

  function runTicks(predictor: TickPredictor<Input>, drawTime: number): void {
    if (drawTime - predictor.time > LONGEST_CATCH_UP) return;
    for (let ran = 0; ran < maxTicksPerUpdate && predictor.time < drawTime; ran++) {
      predictor.advance(codec.quantize(readInput(predictor.tick + 1, drawTime - predictor.time)));
    }
  }

  /** Each packet repeats all that is unacknowledged, so that any one makes up for those lost before it. */
  function sendPending(predictor: TickPredictor<Input>, now: number): void {
    const unacknowledged = predictor.pendingInputs().filter(({ tick }) => tick > ack);
    if (unacknowledged.length === 0) return;
    sentAt = now;
    sendInputs(codec.encode(unacknowledged));
  }

  return {
    update(now: number, predictor?: TickPredictor<Input>): number {
      demand(isNumber(now), 'the time given to update', 'a number of ms', now);
      if (now - pingedAt >= pingInterval) {
        pingedAt = now;
        sendPing(now);
      }
      if (!clock.synced) return predictor?.time ?? 0;
      const drawTime = adaptiveLead.advance(now);
      lead = drawTime - clock.sharedTime(now);
      if (!predictor) return drawTime;
      runTicks(predictor, drawTime);
      if (now - sentAt >= sendInterval) sendPending(predictor, now);
      return drawTime;
    },
    receivePong(pingSentAt: number, serverTime: number, receivedAt: number): void {
      if (clock.sample(pingSentAt, serverTime, receivedAt)) adaptiveLead.sample(pingSentAt, serverTime);
    },
    acknowledge(tick: number): void {
      // The last one stands, not the highest: an overtaken one only costs bytes, and a wrong one does not last.
      if (Number.isSafeInteger(tick)) ack = tick;
    },
    clock,
    get lead(): number {
      return lead;
    },
  };
}
