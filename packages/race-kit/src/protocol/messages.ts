import * as v from 'valibot';
import { TRACK_IDS } from '../track/layouts.js';
import { GRID_SIZE } from '../track/track.js';
import { INPUTS_PATTERN } from './inputs.js';
import { LONGEST_MESSAGE, LONGEST_ROUND_TRIP, MOST_INPUTS } from './limits.js';

const number = v.pipe(v.number(), v.minValue(-1e15), v.maxValue(1e15));
const whole = v.pipe(number, v.safeInteger());
const count = v.pipe(whole, v.minValue(0));
const lap = v.pipe(count, v.maxValue(1000));
const shortText = v.pipe(v.string(), v.maxLength(100));
const perCar = <Item extends v.GenericSchema>(item: Item): v.GenericSchema<v.InferOutput<Item>[]> =>
  v.pipe(v.array(item), v.maxLength(GRID_SIZE));

const motion = { x: number, z: number, heading: number, vx: number, vz: number, spin: number, steer: number };
const times = { lastLap: v.nullable(count), bestLap: v.nullable(count), finishTick: v.nullable(count) };

const roundTrip = v.pipe(v.number(), v.minValue(0), v.maxValue(LONGEST_ROUND_TRIP));

/**
 * Why a car passes through others in a race with contact. `'latency'`: its player's round trip is too long.
 * `'lateInputs'`: their inputs are missing their ticks. `'joining'`: it has just come, or come back, and is not yet clear.
 */
export type SeeThroughReason = 'latency' | 'lateInputs' | 'joining';

const clientMessage = v.variant('type', [
  v.strictObject({ type: v.literal('ping'), sent: number, roundTrip: v.optional(roundTrip) }),
  // The gates check their own signals.
  v.strictObject({
    type: v.literal('quiet'),
    signal: v.unknown(),
    roundTrip,
  }),
  v.strictObject({
    type: v.literal('inputs'),
    /** The tick of the first input. The rest follow one a tick. */
    from: count,
    inputs: v.pipe(v.string(), v.maxLength(2 * MOST_INPUTS), v.regex(INPUTS_PATTERN, 'Invalid encoding')),
  }),
  v.strictObject({
    type: v.literal('inputs'),
    packet: v.pipe(v.string(), v.maxLength(LONGEST_MESSAGE), v.base64('Invalid encoding')),
  }),
]);

const carState = v.object({
  id: shortText,
  name: shortText,
  colour: v.pipe(v.string(), v.regex(/^#[0-9a-f]{6}$/)),
  bot: v.boolean(),
  connected: v.boolean(),
  /** The motion is the twin's prediction, as the player's inputs are late. */
  twin: v.boolean(),
  /** How long the twin last drove it, and how many metres from the real car it ended. */
  lastOutage: v.nullable(v.object({ ticks: count, miss: number })),
  /** In a race with contact, each car has one of these two. A solid car's controls let clients predict bumping it. */
  seeThrough: v.optional(v.picklist<SeeThroughReason[]>(['latency', 'lateInputs', 'joining'])),
  driving: v.optional(v.object({ steer: number, throttle: number, brake: number, offTrack: v.boolean() })),
  /** The tick of the motion. It is behind the message's tick while the car waits for inputs with no twin. */
  tick: count,
  resets: count,
  lap,
  /** It joined after the race had ended. */
  waiting: v.optional(v.boolean()),
  ...motion,
  ...times,
});

const state = v.object({
  type: v.literal('state'),
  tick: count,
  race: v.object({
    number: count,
    track: v.picklist(TRACK_IDS),
    laps: lap,
    startTick: count,
    endTick: v.nullable(count),
    restartTick: v.nullable(count),
    contact: v.optional(v.boolean()),
    /** In the countdown, the places on the grid whose cars have the throttle down. */
    revving: v.optional(perCar(v.pipe(count, v.maxValue(GRID_SIZE - 1)))),
  }),
  /** The leader comes first. */
  cars: perCar(carState),
  /** The receiver's car, unrounded, and the tick up to which the server needs no more of its inputs. */
  own: v.object({
    tick: count,
    received: count,
    racer: v.object({
      ...motion,
      ...times,
      distance: number,
      checkpoint: whole,
      offTrack: v.boolean(),
      resets: count,
      lapsDone: count,
      lapStart: count,
    }),
  }),
});

/** `lap` is 0 before the start and after the finish. */
const truthSample = v.object({ tick: count, x: number, z: number, heading: number, lap, resets: count });

const twinState = v.object({ tick: count, ...motion });

const serverMessage = v.variant('type', [
  v.object({ type: v.literal('welcome'), version: count, id: shortText, token: shortText }),
  v.object({ type: v.literal('pong'), sent: number, time: number }),
  state,
  v.object({ type: v.literal('quiet'), grant: v.unknown() }),
  v.object({
    type: v.literal('truth'),
    cars: perCar(v.object({ id: shortText, samples: v.array(truthSample) })),
    /** The receiver's own twin, while it drives. */
    twin: v.optional(twinState),
  }),
]);

export type ClientMessage = v.InferOutput<typeof clientMessage>;
export type ServerMessage = v.InferOutput<typeof serverMessage>;
export type StateMessage = v.InferOutput<typeof state>;
export type CarState = v.InferOutput<typeof carState>;
export type TwinState = v.InferOutput<typeof twinState>;
export type TruthSample = v.InferOutput<typeof truthSample>;

/** What was read, or why it could not be. */
export type Reading<Value> = { value: Value; problem?: undefined } | { value?: undefined; problem: string };

function read<Value>(schema: v.GenericSchema<Value>, text: unknown): Reading<Value> {
  if (typeof text !== 'string') return { problem: 'not text' };
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return { problem: 'not JSON' };
  }
  const { success, output, issues } = v.safeParse(schema, json, { abortEarly: true });
  return success ? { value: output } : { problem: `${v.getDotPath(issues[0]) ?? 'message'}: ${issues[0].message}` };
}

export const readClientMessage = (text: unknown): Reading<ClientMessage> => read(clientMessage, text);
export const readServerMessage = (text: unknown): Reading<ServerMessage> => read(serverMessage, text);
