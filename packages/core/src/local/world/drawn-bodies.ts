import { demand } from '../../check.js';
import { mix, type Placement, placement } from '../../math/placement.js';
import { clamp } from '../../math/scalar.js';
import { addScaled, rate, type Vec3, vec3 } from '../../math/vector.js';
import type { OverridingPose } from '../../types/remotes.js';
import { readPlacement } from '../read-placement.js';
import { Smoothed, type Smoothing } from '../smoothed.js';
import { own, readBody } from './state.js';
import type { Body, PredictedWorldOptions, WorldState } from './types.js';

type Bodies<Data> = Readonly<Record<string, Body<Data>>>;
type Remotes<Data> = PredictedWorldOptions<unknown, Data>['remotes'];

/** The server may end a body this many ms later than was predicted, without it coming back meanwhile. */
const END_SLACK_MS = 100;

interface Drawn<Data> {
  readonly smoothed: Smoothed;
  body: Body<Data>;
}

/** Has `remotes` draw every body: the simulated ones from their prediction, and the rest from the server's states. */
export class DrawnBodies<Data> {
  /** The tick that the simulated bodies have reached. */
  tick = 0;
  readonly #simulated = new Map<string, Drawn<Data>>();
  /** The ids in the newest state. */
  #known = new Set<string>();
  /** Bodies whose end has been predicted, and the tick from which the server's word on them counts again. */
  readonly #ended = new Map<string, number>();
  readonly #teleported = new Set<string>();
  readonly #remotes: Remotes<Data>;
  readonly #smoothing: Smoothing;
  readonly #up: Vec3;

  constructor(remotes: Remotes<Data>, smoothing: Smoothing, up: Vec3) {
    this.#remotes = remotes;
    this.#smoothing = smoothing;
    this.#up = up;
  }

  ids(): string[] {
    return [...this.#simulated.keys()];
  }

  /** Takes the server's state. Simulated bodies get it too, so that they can be handed back at any time. */
  receive({ tick, bodies }: WorldState<unknown, Data>, arrivedAt: number | undefined): void {
    const time = tick * this.#smoothing.tickLength;
    const known = new Set(Object.keys(bodies));
    for (const id of this.#known) {
      if (!known.has(id) && !this.#ended.has(id) && !this.#simulated.has(id)) this.#remotes.despawn(id, time);
    }
    this.#known = known;
    for (const [id, until] of this.#ended) if (tick >= until) this.#ended.delete(id);
    for (const [id, body] of Object.entries(bodies)) {
      if (body.teleport && this.#simulated.has(id)) this.#teleported.add(id);
      if (!this.#ended.has(id)) this.#remotes.receive(id, { ...body, time }, arrivedAt as number);
    }
  }

  /** Takes the next tick. */
  advance(bodies: Bodies<Data>, scope: ReadonlySet<string>): void {
    this.tick++;
    this.#match(bodies, scope, (smoothed, placed) => smoothed.advance(placed));
  }

  /** Takes a new prediction for the same tick. `scope` has the ids that the simulation answers for. */
  correct(bodies: Bodies<Data>, scope: ReadonlySet<string>, jumps: boolean): void {
    this.#match(bodies, scope, (smoothed, placed, id) => {
      smoothed.correct(placed);
      if (jumps || this.#teleported.has(id)) smoothed.snap();
    });
    this.#teleported.clear();
  }

  coast(ticks: number): void {
    this.tick += ticks;
    for (const { smoothed } of this.#simulated.values()) smoothed.coast(ticks);
  }

  #match(
    bodies: Bodies<Data>,
    scope: ReadonlySet<string>,
    move: (smoothed: Smoothed, placed: Placement, id: string) => void,
  ): void {
    for (const id of this.#simulated.keys()) if (!own(bodies, id)) this.#release(id, scope);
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
        move(drawn.smoothed, placed, id);
      } else this.#adopt(id, body, placed);
    }
  }

  #adopt(id: string, body: Body<Data>, placed: Placement): void {
    const { tickLength } = this.#smoothing;
    const smoothed = new Smoothed(placed, this.#smoothing);
    const drawn = { smoothed, body };
    const velocity = readBody(body, this.#up)?.velocity ?? vec3();
    smoothed.drawnBefore = { ...placed, position: addScaled(vec3(), placed.position, velocity, -tickLength / 1000) };
    const pose = { ...placement(), velocity, values: body.values, data: body.data };
    this.#simulated.set(id, drawn);
    this.#ended.delete(id);
    this.#remotes.override(id, (drawTime): OverridingPose<Data> => {
      mix(pose, smoothed.drawnBefore, smoothed.drawn, clamp(drawTime / tickLength - this.tick + 1, 0, 1));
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
      this.#ended.set(id, this.tick + END_SLACK_MS / this.#smoothing.tickLength);
      this.#remotes.remove(id);
    }
  }
}
