import { centred, clamp } from '../../math/scalar.js';

export interface Gains {
  proportional: number;
  integral: number;
  derivative: number;
}

/** The controller runs on a grid of this many seconds from the last arrival, whatever the frame rate. */
const STEP = 0.01;
/** Against wind-up, the integral term turns the car by at most this many radians a second. */
const MOST_INTEGRAL_RATE = 1;
const FULL_TURN = 2 * Math.PI;

/** A PID controller that sets the rate at which a heading turns. Times are seconds since the last arrival. */
export class Steering {
  private startAngle = 0;
  private startBias = 0;
  /** How far the grid has been run, and the state there: a cache, so that a frame costs only a step or two. */
  private steps = 0;
  private angle = 0;
  private earlierAngle = 0;
  private bias = 0;
  private earlierBias = 0;
  private target = 0;

  constructor(
    private readonly gains: Gains,
    private readonly targetAt: (t: number) => number,
  ) {}

  reset(angle: number): void {
    this.startAngle = angle;
    this.startBias = 0;
    this.steps = 0;
  }

  /** Makes `t` the new zero of time. Call it before the target changes. */
  advance(t: number): void {
    this.startAngle = centred(this.angleAt(t), FULL_TURN);
    this.startBias = this.bias + (this.earlierBias - this.bias) * (this.steps - t / STEP);
    this.steps = 0;
  }

  angleAt(t: number): number {
    const at = Math.max(0, t) / STEP;
    const needed = Math.floor(at) + 1;
    if (this.steps === 0 || this.steps > needed) {
      this.steps = 0;
      this.angle = this.startAngle;
      this.bias = this.startBias;
      this.target = this.targetAt(0);
    }
    while (this.steps < needed) this.step();
    return this.angle + (this.earlierAngle - this.angle) * (needed - at);
  }

  /** The error and its rate both depend on the turn that is being chosen. Solving for it keeps high gains stable. */
  private step(): void {
    const { proportional, integral, derivative } = this.gains;
    const target = this.targetAt(++this.steps * STEP);
    const error = centred(target - this.angle, FULL_TURN);
    const targetRate = centred(target - this.target, FULL_TURN) / STEP;
    const rate = (proportional * error + this.bias + derivative * targetRate) / (1 + derivative + proportional * STEP);
    this.earlierAngle = this.angle;
    this.earlierBias = this.bias;
    this.angle += rate * STEP;
    this.bias = clamp(this.bias + integral * (error - rate * STEP) * STEP, -MOST_INTEGRAL_RATE, MOST_INTEGRAL_RATE);
    this.target = target;
  }
}
