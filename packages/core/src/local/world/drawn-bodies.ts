import { demand } from '../../check.js';
import { mix, type Placement, placement } from '../../math/placement.js';
import { clamp } from '../../math/scalar.js';
import { addScaled, rate, type Vec3, vec3 } from '../../math/vector.js';
import type { OverridingPose } from '../../types/remotes.js';
import { QUICK_SPRING } from '../correction.js';
import { readPlacement } from '../read-placement.js';
import { Smoothed, type Smoothing } from '../smoothed.js';
import { isSame } from './compare.js';
import { own, readBody } from './state.js';
import type { BodyState, PredictedWorldOptions, WorldState } from './types.js';

type Bodies<Data> = Readonly<Record<string, BodyState<Data>>>;
type Remotes<Data> = PredictedWorldOptions<unknown, Data>['remotes'];

/** The server may end a body this many ms later than was predicted, without it coming back meanwhile. */
const END_SLACK_MS = 100;
/** Most of a far body's cost is its predictor's work on each snapshot, so it gets about ten a second. In ms. */
const SNAPSHOT_GAP_MS = 90;

interface Drawn<Data> {
  readonly smoothed: Smoothed;
  body: BodyState<Data>;
  /** Where it is drawn two ticks back, for the frame in which a tick was run early. */
  earlier: Placement;
}

/** Has `remotes` draw every body: the simulated ones from their prediction, and the rest from the server's states. */
export class DrawnBodies<Data> {
  /** The tick that the simulated bodies have reached. */
  tick = 0;
  #lastDrawTime = Infinity;
  readonly #simulated = new Map<string, Drawn<Data>>();
  /** The ids in the newest state. */
  #known = new Set<string>();
  /** Bodies whose end has been predicted, and the tick from which the server's word on them counts again. */
  readonly #ended = new Map<string, number>();
  /** The last snapshot of each body that remotes was given. */
  readonly #passed = new Map<string, { time: number; data: unknown }>();
  readonly #teleported = new Set<string>();
  readonly #remotes: Remotes<Data>;
  readonly #smoothing: Smoothing;
  readonly #up: Vec3;
  readonly #hasFarBodies: boolean;

  constructor(remotes: Remotes<Data>, smoothing: Smoothing, up: Vec3, hasFarBodies: boolean) {
    this.#remotes = remotes;
    this.#smoothing = smoothing;
    this.#up = up;
    this.#hasFarBodies = hasFarBodies;
  }

  ids(): string[] {
    return [...this.#simulated.keys()];
  }

  /** Takes the server's state. Simulated bodies get it too, if they may ever be handed back. */
  receive({ tick, bodies }: WorldState<unknown, Data>, arrivedAt: number | undefined): void {
    const time = tick * this.#smoothing.tickLength;
    const known = new Set(Object.keys(bodies));
    for (const id of this.#known) {
      if (!known.has(id) && !this.#ended.has(id) && !this.#simulated.has(id)) this.#remotes.despawn(id, time);
    }
    for (const id of this.#passed.keys()) if (!known.has(id)) this.#passed.delete(id);
    this.#known = known;
    for (const [id, until] of this.#ended) if (tick >= until) this.#ended.delete(id);
    for (const [id, body] of Object.entries(bodies)) {
      if (body.teleport && this.#simulated.has(id)) this.#teleported.add(id);
      if (!this.#hasFarBodies || this.#ended.has(id)) continue;
      const last = this.#passed.get(id);
      if (last && time - last.time < SNAPSHOT_GAP_MS && !body.teleport && isSame(last.data, body.data)) continue;
      this.#passed.set(id, { time, data: body.data });
      this.#remotes.receive(id, { ...body, time }, arrivedAt as number);
    }
  }

  /** Takes the next tick. `scope` has the ids that the simulation answers for. */
  advance(bodies: Bodies<Data>, scope: ReadonlySet<string>): void {
    this.tick++;
    for (const id of this.#simulated.keys()) if (!own(bodies, id)) this.#release(id, scope);
    this.#match(bodies, (drawn, placed) => {
      const { smoothed } = drawn;
      const { drawnBefore } = smoothed;
      smoothed.advance(placed);
      if (drawn.body.teleport) smoothed.snap();
      const hasJumped = smoothed.drawnBefore === smoothed.drawn;
      drawn.earlier = hasJumped ? smoothed.drawn : drawnBefore;
    });
  }

  /** Takes a new prediction for the same tick. */
  correct(bodies: Bodies<Data>, jumps: boolean): void {
    // It starts from the last frame. To start from this tick would show the wrong place for up to a tick longer.
    const { tickLength } = this.#smoothing;
    const undrawn = clamp(this.tick * tickLength - this.#lastDrawTime, 0, tickLength);
    this.#match(bodies, ({ smoothed }, placed, id) => {
      smoothed.correct(placed, undrawn);
      if (jumps || this.#teleported.has(id)) smoothed.snap();
    });
    this.#teleported.clear();
  }

  removeAll(): void {
    for (const id of new Set([...this.#simulated.keys(), ...this.#known])) this.#remotes.remove(id);
    this.#simulated.clear();
    this.#known.clear();
  }

  coast(ticks: number): void {
    this.tick += ticks;
    for (const drawn of this.#simulated.values()) {
      drawn.smoothed.coast(ticks);
      drawn.earlier = mix(placement(), drawn.smoothed.drawnBefore, drawn.smoothed.drawn, -1);
    }
  }

  #match(bodies: Bodies<Data>, move: (drawn: Drawn<Data>, placed: Placement, id: string) => void): void {
    for (const [id, body] of Object.entries(bodies)) {
      const placed = readPlacement(body, this.#up);
      demand(
        placed !== undefined,
        `the body "${id}" that "save" returns`,
        'like { position, rotation? }, and finite',
        body,
      );
      const drawn = this.#simulated.get(id);
      if (drawn) {
        drawn.body = body;
        move(drawn, placed, id);
      } else this.#adopt(id, body, placed);
    }
  }

  #adopt(id: string, body: BodyState<Data>, placed: Placement): void {
    const { tickLength } = this.#smoothing;
    const smoothed = new Smoothed(placed, this.#smoothing, QUICK_SPRING);
    const velocity = readBody(body, this.#up)?.velocity ?? vec3();
    smoothed.drawnBefore = { ...placed, position: addScaled(vec3(), placed.position, velocity, -tickLength / 1000) };
    const drawn = { smoothed, body, earlier: smoothed.drawnBefore };
    const pose = { ...placement(), velocity, values: body.values, data: body.data };
    this.#simulated.set(id, drawn);
    this.#ended.delete(id);
    this.#remotes.override(id, (drawTime): OverridingPose<Data> => {
      this.#lastDrawTime = drawTime;
      const share = clamp(drawTime / tickLength - this.tick + 1, -1, 1);
      if (share < 0) mix(pose, smoothed.drawnBefore, drawn.earlier, -share);
      else mix(pose, smoothed.drawnBefore, smoothed.drawn, share);
      rate(pose.velocity, smoothed.drawnBefore.position, smoothed.drawn.position, tickLength / 1000);
      pose.values = drawn.body.values;
      pose.data = drawn.body.data;
      return pose;
    });
  }

  /** A body that the simulation has lost is either out of its reach now, or has ended. */
  #release(id: string, scope: ReadonlySet<string>): void {
    this.#simulated.delete(id);
    if (this.#known.has(id) && !scope.has(id)) this.#remotes.override(id, undefined);
    else {
      // One that a replay never made was only a guess, and the server's may be on its way.
      if (scope.has(id)) this.#ended.set(id, this.tick + END_SLACK_MS / this.#smoothing.tickLength);
      this.#passed.delete(id);
      this.#remotes.remove(id);
    }
  }
}
