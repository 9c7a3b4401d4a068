import type { Vec3 } from '@ghostline/core';
import { clamp, gapBetween, mix, type Point } from '../math.js';
import { TICK_MS, ticksIn } from '../sim/ticks.js';
import type { RivalBody } from './contact.js';

/** In ms: how long a rival takes to pass from the demo's predictor to its simulated body, and back. */
const BLEND_IN = 50;
const BLEND_OUT = 300;
/** The time constant, in ms, with which a server state's correction of that body is drawn. */
const SMOOTHING = 80;
/** The demo's predictor has taken a bump in once it has snapshots from this long after it. */
const SETTLING = ticksIn(0.2);
/** In metres. A car drawn further from its body is not where the server will have it: the tab is hidden, or it has jumped. */
const LONGEST_ALIGNMENT = 2;

interface Bumped {
  bumpTick: number;
  /** The body's share in what is drawn, from 0 to 1. */
  weight: number;
  /** From the body to where it is drawn. */
  offset: Point;
  /** The body that was drawn last. It stands in, and coasts, if the rival can no longer be touched. */
  body: RivalBody;
}

function positionAt({ x, z, vx, vz, tick }: RivalBody, time: number): Point {
  const seconds = (time - tick * TICK_MS) / 1000;
  return { x: x + vx * seconds, z: z + vz * seconds };
}

/**
 * Snapshots tell of a bump a round trip after the player saw it. Until then, the rival is drawn where the client's own
 * collision sent it. Otherwise the player's car would be drawn inside it.
 */
export class BumpedRivals {
  readonly #bumped = new Map<string, Bumped>();
  #time = 0;

  /** Puts each rival that has not been bumped where it was last drawn, so that the player hits what they see. */
  alignWithDrawn(bodies: readonly RivalBody[], drawn: ReadonlyMap<string, Point>): void {
    for (const body of bodies) {
      const seen = drawn.get(body.id);
      if (!seen || body.bumpTick !== undefined || this.#bumped.has(body.id)) continue;
      const simulated = positionAt(body, this.#time);
      if (gapBetween(seen, simulated) > LONGEST_ALIGNMENT) continue;
      body.x += seen.x - simulated.x;
      body.z += seen.z - simulated.z;
    }
  }

  /** Takes the bodies after a replay, and keeps what is drawn from jumping. */
  correct(bodies: readonly RivalBody[]): void {
    for (const body of bodies) {
      const bumped = this.#bumped.get(body.id);
      if (!bumped) continue;
      const [before, after] = [positionAt(bumped.body, this.#time), positionAt(body, this.#time)];
      bumped.offset = { x: bumped.offset.x + before.x - after.x, z: bumped.offset.z + before.z - after.z };
      bumped.body = body;
    }
  }

  /** Call it once in each frame. */
  update(bodies: readonly RivalBody[], time: number): void {
    const elapsed = time - this.#time;
    this.#time = time;
    for (const body of bodies) {
      const known = this.#bumped.get(body.id);
      if (known) Object.assign(known, { body, bumpTick: body.bumpTick ?? known.bumpTick });
      else if (body.bumpTick !== undefined) {
        this.#bumped.set(body.id, { body, bumpTick: body.bumpTick, weight: 0, offset: { x: 0, z: 0 } });
      }
    }
    const kept = Math.exp(-elapsed / SMOOTHING);
    for (const [id, bumped] of this.#bumped) {
      const isNews = bodies.includes(bumped.body) && bumped.body.stateTick < bumped.bumpTick + SETTLING;
      bumped.weight = clamp(bumped.weight + elapsed / (isNews ? BLEND_IN : -BLEND_OUT), 0, 1);
      bumped.offset = { x: bumped.offset.x * kept, z: bumped.offset.z * kept };
      if (!isNews && bumped.weight === 0) this.#bumped.delete(id);
    }
  }

  apply(id: string, position: Readonly<Vec3>): Readonly<Vec3> {
    const bumped = this.#bumped.get(id);
    if (!bumped) return position;
    const { body, offset, weight } = bumped;
    const { x, z } = positionAt(body, this.#time);
    return { x: mix(position.x, x + offset.x, weight), y: position.y, z: mix(position.z, z + offset.z, weight) };
  }

  /** For a new race, where every car jumps. */
  clear(): void {
    this.#bumped.clear();
  }
}
