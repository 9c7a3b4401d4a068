import { Decoder, Encoder, type SchemaType, schema, t } from '@colyseus/schema';
import { Predict } from '@colyseus/sdk/predict';
import { RoomClockImpl } from '@colyseus/sdk/RoomClock';
import type { Sample } from '../drives.js';
import { EPOCH, type Peer } from './peer.js';
import { type Acceleration, accelerationBetween, arcStep, bendBetween, parabolaStep, straightStep } from './steps.js';

const number = (): ReturnType<typeof t.float64> => t.float64();
const motionFields = (): Record<'x' | 'y' | 'z' | 'vx' | 'vy' | 'vz', ReturnType<typeof number>> => ({
  x: number(),
  y: number(),
  z: number(),
  vx: number(),
  vy: number(),
  vz: number(),
});
const ArcCar = schema({ ...motionFields(), turn: number(), acceleration: number() }, 'ArcCar');
/** `reckon` copies every field in every frame, so a car has only those that its step reads. */
const StraightCar = schema(motionFields(), 'StraightCar') as unknown as typeof ArcCar;
const ParabolaCar = schema(
  { ...motionFields(), ax: number(), ay: number(), az: number() },
  'ParabolaCar',
) as unknown as typeof ArcCar;
type Car = SchemaType<typeof ArcCar> & Acceleration;

/** For each step: its schema, the fields that the sender works out for it, and a plain copy of all its fields. */
const STEPS = {
  straight: {
    Car: StraightCar,
    Race: schema({ cars: t.array(StraightCar) }, 'StraightRace'),
    step: straightStep,
    derive: (): object => ({}),
    copy: ({ x, y, z, vx, vy, vz }: Car): Car => ({ x, y, z, vx, vy, vz }) as Car,
  },
  arc: {
    Car: ArcCar,
    Race: schema({ cars: t.array(ArcCar) }, 'ArcRace'),
    step: arcStep,
    derive: bendBetween,
    copy: ({ x, y, z, vx, vy, vz, turn, acceleration }: Car): Car =>
      ({ x, y, z, vx, vy, vz, turn, acceleration }) as Car,
  },
  parabola: {
    Car: ParabolaCar,
    Race: schema({ cars: t.array(ParabolaCar) }, 'ParabolaRace'),
    step: parabolaStep,
    derive: accelerationBetween,
    copy: ({ x, y, z, vx, vy, vz, ax, ay, az }: Car): Car => ({ x, y, z, vx, vy, vz, ax, ay, az }) as Car,
  },
};
export type Step = keyof typeof STEPS;
const FIELDS = ['x', 'y', 'z'] as const;

interface Packet {
  time: number;
  patch: Uint8Array;
}

export type ColyseusMode =
  /** The room's state alone, with nothing to draw it. */
  | { mode: 'none' }
  /** With `byArrival` it has no clock, and goes by when patches arrive, on a grid of `tickInterval` if that is given. */
  | {
      mode: 'lerp';
      delay: number;
      smoothMs?: number;
      patchInterval?: number;
      byArrival?: boolean;
      tickInterval?: number;
    }
  /** `plain` steps a plain copy of each car instead of a schema instance. The positions are the same. */
  | { mode: 'reckon'; step: Step; plain: boolean; smoothMs?: number };

let time = 0;
const readTime = (): number => time;

/** The SDK reads `performance.now`, so it tells the simulated time for as long as `work` runs. */
export function onSimulatedClock<Result>(work: () => Result): Result {
  const real = performance.now;
  performance.now = readTime;
  try {
    return work();
  } finally {
    performance.now = real;
  }
}

/** The real Predict of @colyseus/sdk, behind a real schema encoder and decoder. Run it in `onSimulatedClock`. */
export function colyseus(options: ColyseusMode, count: number): Peer<Packet> {
  Encoder.BUFFER_SIZE = 16_384 + 128 * count;
  const { Car, Race, step, derive, copy } = STEPS[options.mode === 'reckon' ? options.step : 'straight'];
  const served = new Race();
  const encoder = new Encoder(served);
  const decoder = new Decoder(new Race());
  const clock = new RoomClockImpl();
  // `lerp` takes a gap of over 1.5 patches for a standstill, and then jumps. Thus it glides over all that its buffer covers.
  if (options.mode === 'lerp') clock.setPatchInterval(Math.max(options.patchInterval ?? 0, options.delay / 1.5));
  let previous: readonly Sample[] | undefined;
  let predict: Predict | undefined;
  let cars: Car[] = [];

  function attach(options: Exclude<ColyseusMode, { mode: 'none' }>): Predict {
    cars = [...decoder.state.cars] as Car[];
    const { smoothMs } = options;
    const made = Predict.get(
      decoder,
      options.mode === 'lerp'
        ? {
            mode: 'lerp',
            delay: options.delay,
            smoothMs,
            tickInterval: options.tickInterval,
            clock: options.byArrival ? undefined : clock,
          }
        : { mode: 'reckon', step, clock, smoothMs },
    );
    const snapshot = options.mode === 'reckon' && options.plain ? copy : undefined;
    for (const car of cars) made.attach(car, { mode: options.mode, fields: FIELDS, snapshot });
    return made;
  }

  return {
    pack(states: readonly Sample[]): Packet {
      for (const [i, state] of states.entries()) {
        if (!previous) served.cars.push(new Car());
        const { position, velocity } = state;
        const car = served.cars[i];
        [car.x, car.y, car.z] = [position.x, position.y, position.z];
        [car.vx, car.vy, car.vz] = [velocity.x, velocity.y, velocity.z];
        Object.assign(car, derive(previous?.[i] ?? state, state));
      }
      previous = states;
      const patch = new Uint8Array(encoder.encode());
      encoder.discardChanges();
      return { time: states[0].time, patch };
    },
    receive(packet: Packet, now: number): void {
      time = EPOCH + now;
      // Twice the true delay makes its estimate of the server's clock exact, as Ghostline's is here.
      clock.sample(EPOCH + packet.time, 2 * (now - packet.time));
      decoder.decode(packet.patch);
      if (predict || options.mode === 'none') return;
      // `lerp` follows the measured round trip, and would shake with its jitter. Like geckos, it keeps the first.
      const roundTrip = clock.smoothedRtt();
      clock.smoothedRtt = (): number => roundTrip;
      predict = attach(options);
    },
    draw(now: number, out: Float64Array): void {
      if (!predict) return;
      time = EPOCH + now;
      predict.tick(time);
      for (let i = 0; i < cars.length; i++) {
        out[3 * i] = predict.value(cars[i], 'x');
        out[3 * i + 1] = predict.value(cars[i], 'y');
        out[3 * i + 2] = predict.value(cars[i], 'z');
      }
    },
  };
}
