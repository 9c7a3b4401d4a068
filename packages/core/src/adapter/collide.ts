import { A_VECTOR, checkOptions, demand, isNumber, type Rule, readVector } from '../check.js';
import {
  addScaled,
  copy,
  cross,
  dot,
  normalize,
  scale,
  set,
  subtract,
  type Vec3,
  type VectorLike,
  vec3,
  zero,
} from '../math/vector.js';
import type { EntityOptions } from '../types/options.js';

/** What the option `collide` takes. */
export type Collide = NonNullable<EntityOptions['collide']>;

/** The options of `collideWithMeshes` and `collideWithTilemap`. Each may be a function of the entity's id. */
export interface CollideOptions {
  /**
   * The body's whole width along each of the world's axes, in world units, or one number for all. It does not turn with
   * the entity. Too low, and entities sink into walls; too high, and they stop short. Required.
   */
  size: number | VectorLike | ((id: string) => number | VectorLike);
  /**
   * From the entity's position to the centre of its body, in world units: half its height upwards, if its position is
   * at its feet. If it is wrong, entities land above the floor or in it. Default: none.
   */
  offset?: VectorLike | ((id: string) => VectorLike);
  /**
   * The share of its speed into a surface that the body gets back, from 0 to 1. Too low, and a ball is drawn clinging
   * to the wall until a snapshot comes; too high, and it rebounds too far. Default: 0, which slides.
   */
  bounce?: number | ((id: string) => number);
}

/**
 * Moves a body through the level. Returns the share of `move` that it makes before it meets a surface, and writes that
 * surface's unit normal; or returns Infinity. A body that starts in a surface meets it at 0, if it is moving further in.
 */
export type Sweep = (centre: Vec3, move: Vec3, halfSize: Vec3, normal: Vec3) => number;

/** In one step. A body that meets more is wedged, and stays at the last. */
const MOST_CONTACTS = 5;

function readSize(out: Vec3, value: unknown, dimensions: number): boolean {
  if (isNumber(value)) set(out, value, value, value);
  else if (!readVector(out, value)) return false;
  return out.x > 0 && out.y > 0 && (dimensions === 2 || out.z > 0);
}

const isBounce = (value: unknown): value is number => isNumber(value) && value >= 0 && value <= 1;

const orById = ([accepts, takes]: Rule): Rule => [
  (value) => typeof value === 'function' || accepts(value),
  `${takes}, or a function of the id that gives one`,
];

const valueFor = (option: unknown, id: string): unknown => (typeof option === 'function' ? option(id) : option);

function rebound(vector: Vec3, normal: Vec3, bounce: number): void {
  addScaled(vector, vector, normal, -(1 + bounce) * Math.min(0, dot(vector, normal)));
}

/** Makes a `collide` that slides or bounces a body along whatever `sweep` meets. `owner` is for error messages. */
export function createCollide(owner: string, dimensions: 2 | 3, sweep: Sweep, options: CollideOptions): Collide {
  const rules = {
    size: orById([(value) => readSize(vec3(), value, dimensions), `a number above 0, a vector of ${dimensions} such`]),
    offset: orById(A_VECTOR),
    bounce: orById([isBounce, 'a number from 0 to 1']),
  };
  checkOptions(owner, options, rules);
  function refuse(name: keyof CollideOptions, value: unknown): never {
    demand(false, `the option "${name}" of ${owner}`, rules[name][1], value);
  }
  if (options.size === undefined) refuse('size', undefined);
  const { size: sizes, offset: offsets = vec3(), bounce: bounces = 0 } = options;
  const [halfSize, offset, centre, move] = [vec3(), vec3(), vec3(), vec3()];
  const [normal, lastNormal, crease] = [vec3(), vec3(), vec3()];

  return (from: Readonly<Vec3>, to: Vec3, velocity: Vec3, id: string): void => {
    const size = valueFor(sizes, id);
    const shift = valueFor(offsets, id);
    const bounce = valueFor(bounces, id);
    if (!readSize(halfSize, size, dimensions)) refuse('size', size);
    if (!readVector(offset, shift)) refuse('offset', shift);
    if (!isBounce(bounce)) refuse('bounce', bounce);
    scale(halfSize, halfSize, 0.5);
    addScaled(centre, from, offset, 1);
    subtract(move, to, from);
    zero(lastNormal);

    for (let contacts = 0; contacts < MOST_CONTACTS; contacts++) {
      const share = dot(move, move) > 0 ? sweep(centre, move, halfSize, normal) : Infinity;
      if (share > 1) {
        // Not even rounding may touch a step that met nothing: any change counts as a contact.
        if (contacts === 0) return;
        addScaled(centre, centre, move, 1);
        break;
      }
      addScaled(centre, centre, move, share);
      rebound(scale(move, move, 1 - share), normal, bounce);
      rebound(velocity, normal, bounce);
      // In a sharp corner, sliding along either surface leads into the other.
      if (bounce === 0 && dot(move, lastNormal) < 0 && normalize(crease, cross(crease, normal, lastNormal)) > 1e-3) {
        scale(move, crease, dot(move, crease));
        scale(velocity, crease, dot(velocity, crease));
      }
      copy(lastNormal, normal);
    }
    subtract(to, centre, offset);
  };
}
