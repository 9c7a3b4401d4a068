import { checkOptions } from '../check.js';
import type { Motion } from '../math/motion.js';
import { copyQuat, type Quat, quat, turnBy } from '../math/quaternion.js';
import { addScaled, copy, cross, dot, length, scale, subtract, type Vec3, vec3, zero } from '../math/vector.js';
import type { Observation, Predictor, Tracker } from '../types/predictor.js';

/** The options of `deadReckoning`. */
export interface DeadReckoningOptions {
  /**
   * The algorithm's number in IEEE 1278.1: 1 static, 2 FPW, 3 RPW, 4 RVW, 5 FVW, 6 FPB, 7 RPB, 8 RVB, 9 FVB. The letters
   * say: Fixed or Rotating; rate of Position or of Velocity too; in World or Body axes. Default: 2.
   */
  algorithm?: 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9;
}

const CODES = ['static', 'FPW', 'RPW', 'RVW', 'FVW', 'FPB', 'RPB', 'RVB', 'FVB'];
/** The standard's usual time-out. */
const TIME_OUT_MS = 12_000;
/** Below this angle the closed forms lose their digits, and the series take over. */
const SMALL_ANGLE = 0.01;

const across = vec3();

/** out += (plain · I + skew · Ω + axial · ωωᵀ) v, the form of each of the standard's matrices. */
function addTurned(out: Vec3, v: Vec3, spin: Vec3, plain: number, skew: number, axial: number): void {
  addScaled(out, out, v, plain);
  addScaled(out, out, cross(across, spin, v), skew);
  addScaled(out, out, spin, axial * dot(spin, v));
}

/** The standard's matrices keep their form in any axes, so the body's are never needed. */
class DeadReckoner implements Tracker {
  readonly horizon = TIME_OUT_MS;
  /** Absent until a rotation has been sent, so that the library can face the entity along its path. */
  orient?: (time: number, out: Quat) => void;
  private time = 0;
  private readonly position = vec3();
  private readonly velocity = vec3();
  private readonly acceleration = vec3();
  private readonly rotation = quat();
  private readonly spin = vec3();
  private readonly curves: boolean;

  constructor(private readonly code: string) {
    this.curves = code[0] === 'R' && code[2] === 'B';
  }

  observe({ time, position, velocity, acceleration, rotation, angularVelocity, sent }: Observation): void {
    const { code, spin } = this;
    this.time = time;
    copy(this.position, position);
    copy(this.velocity, velocity);
    copy(this.acceleration, acceleration);
    copyQuat(this.rotation, rotation);
    if (sent.rotation) this.orient ??= this.turn;

    const speedSquared = dot(velocity, velocity);
    if (sent.rotation || sent.angularVelocity || speedSquared === 0) copy(spin, angularVelocity);
    else scale(spin, cross(spin, velocity, acceleration), 1 / speedSquared);
    // A body's acceleration is the change of its velocity in its own axes, which has no centripetal part.
    if (code[2] === 'B') subtract(this.acceleration, acceleration, cross(across, spin, velocity));
    if (code[0] !== 'R') zero(spin);
    if (code[1] !== 'V') zero(this.acceleration);
    if (code === 'static') zero(this.velocity);
  }

  sample(time: number, out: Motion): void {
    const { velocity, acceleration, spin } = this;
    const t = (time - this.time) / 1000;
    addScaled(out.velocity, velocity, acceleration, t);
    if (!this.curves) {
      addScaled(out.position, addScaled(out.position, this.position, velocity, t), acceleration, (t * t) / 2);
      return;
    }
    const angle = length(spin) * t;
    const square = angle * angle;
    const isSmall = Math.abs(angle) < SMALL_ANGLE;
    const cosine = Math.cos(angle);
    // sin θ / θ, (1 − cos θ) / θ², (θ − sin θ) / θ³ and (θ²/2 − 1 + cos θ) / θ⁴
    const first = isSmall ? 1 - square / 6 + square ** 2 / 120 : Math.sin(angle) / angle;
    const second = isSmall ? 1 / 2 - square / 24 + square ** 2 / 720 : (1 - cosine) / square;
    const third = isSmall ? 1 / 6 - square / 120 : (1 - first) / square;
    const fourth = isSmall ? 1 / 24 - square / 720 : (1 / 2 - second) / square;
    const t2 = t * t;
    copy(out.position, this.position);
    addTurned(out.position, velocity, spin, first * t, second * t2, third * t2 * t);
    addTurned(
      out.position,
      acceleration,
      spin,
      (first - second) * t2,
      (second - third) * t2 * t,
      (third - fourth) * t2 * t2,
    );
    zero(out.velocity);
    addTurned(out.velocity, velocity, spin, cosine, first * t, second * t2);
    addTurned(out.velocity, acceleration, spin, cosine * t, first * t2, second * t2 * t);
  }

  private turn(time: number, out: Quat): void {
    turnBy(out, this.rotation, this.spin, (time - this.time) / 1000);
  }
}

/**
 * The dead reckoning of IEEE 1278.1 (Distributed Interactive Simulation). Snapshots stay in world axes for all nine.
 *
 * @example
 * // Algorithm 4 also extrapolates acceleration and spin.
 * const remotes = createRemotes({ predictor: deadReckoning({ algorithm: 4 }) });
 */
export function deadReckoning(options: DeadReckoningOptions = {}): Predictor {
  checkOptions('deadReckoning', options, {
    algorithm: [(value) => typeof value === 'number' && value - 1 in CODES, 'a whole number from 1 to 9'],
  });
  const { algorithm = 2 } = options;
  return { name: `deadReckoning${algorithm}`, createTracker: (): Tracker => new DeadReckoner(CODES[algorithm - 1]) };
}
