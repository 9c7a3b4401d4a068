import {
  type Motion,
  type Observation,
  type Predictor,
  routeMemory,
  type Tracker,
  type TrackerContext,
  type Vec3,
} from '@ghostline/core';
import type { RaceClient, RaceView } from '../client/types.js';
import { clamp, mix } from '../math.js';
import type { Racer } from '../sim/racer.js';
import { TICK_MS, ticksIn } from '../sim/ticks.js';
import { gridSlot } from '../track/track.js';
import { driveFromGrid, inMetres, type ToWorld } from './drive.js';

/** Once its snapshots are this many ms into the race, a car is moving well enough for the routes to take over. */
const HANDOVER = 1000;
/** The handover, and the longest round trip with time to spare. */
const LAUNCH_TICKS = ticksIn(8);

/** How a car is expected to leave the grid. */
interface Launch {
  startsAt: number;
  /** One for each tick. */
  states: readonly Racer[];
}

const gap = (a: Vec3, b: Vec3): number => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

class StartTracker implements Tracker {
  #launch: Launch | undefined;

  constructor(
    private readonly inner: Tracker,
    private readonly client: Pick<RaceClient, 'race'>,
    private readonly toWorld: ToWorld,
  ) {}

  observe(observation: Observation): void {
    this.inner.observe(observation);
    const { race } = this.client;
    if (!race || observation.time > race.startsAt + HANDOVER) this.#launch = undefined;
    else if (observation.time <= race.startsAt) this.#launch = this.#expectLaunch(race, observation.position);
  }

  sample(time: number, out: Motion): void {
    if (!this.#launch) {
      this.inner.sample(time, out);
      return;
    }
    const { startsAt, states } = this.#launch;
    const ticks = clamp((time - startsAt) / TICK_MS, 0, states.length - 1);
    const [from, to] = [states[Math.floor(ticks)], states[Math.ceil(ticks)]];
    const between = (key: 'x' | 'z' | 'vx' | 'vz'): number => mix(from[key], to[key], ticks % 1);
    Object.assign(out.position, this.toWorld({ x: between('x'), z: between('z') }));
    Object.assign(out.velocity, this.toWorld({ x: between('vx'), z: between('vz') }));
  }

  get model(): string | undefined {
    return this.#launch ? 'launch' : this.inner.model;
  }

  get horizon(): number | undefined {
    return this.inner.horizon;
  }

  get urgency(): number | undefined {
    return this.inner.urgency;
  }

  #expectLaunch({ track, startsAt, revving = [] }: RaceView, position: Vec3): Launch | undefined {
    const metre = gap(this.toWorld({ x: 0, z: 0 }), this.toWorld({ x: 1, z: 0 }));
    const slot = revving.find((slot) => gap(this.toWorld(gridSlot(track, slot)), position) < metre);
    if (slot === undefined) return undefined;
    if (this.#launch?.startsAt === startsAt) return this.#launch;
    return { startsAt, states: driveFromGrid(track, 'cruiser', slot, (_, tick) => tick > LAUNCH_TICKS) };
  }
}

/**
 * The default predictor, told when the lights go out. No snapshot shows a launch until a round trip after it, so until
 * then a car that waits with its throttle down is drawn leaving the grid as a bot would.
 *
 * @example
 * const client = createRaceClient({ url: socketUrl(location) });
 * remotes.configure({ predictor: standingStart(client) });
 */
export function standingStart(client: Pick<RaceClient, 'race'>, toWorld: ToWorld = inMetres): Predictor {
  const inner = routeMemory();
  return {
    ...inner,
    createTracker: (context: TrackerContext): Tracker =>
      new StartTracker(inner.createTracker(context), client, toWorld),
  };
}
