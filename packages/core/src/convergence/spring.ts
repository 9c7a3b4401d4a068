import { A_POSITIVE_NUMBER, checkOptions } from '../check.js';
import { motion } from '../math/hermite.js';
import { clamp, power } from '../math/scalar.js';
import { addScaled, length, scale, subtract, type Vec3, vec3 } from '../math/vector.js';
import type { Motion } from '../predictors/predictor.js';
import type { Blend, Convergence, Correction } from './convergence.js';

export interface SpringOptions {
  /**
   * The spring's time constant in ms: nine tenths of a correction are gone after four of them. Too low, and entities
   * twitch; too high, and they slide. Default: as quick as the entity's own manoeuvres make look natural.
   */
  response?: number;
}

/**
 * The pull is held to multiples of the entity's own acceleration: its mean for a usual gap, and its peak for any gap.
 * Old data leaves wide gaps that last over many corrections; the pull is then steady, and can be stronger unseen.
 */
const effortFor = (age: number): number => 3 + 7.8 * power(Math.min(age / 1000, 2.7), 1.8);
const urgentEffortFor = (age: number): number => 10 + 2.5 * Math.min(age / 1000, 2.7);
/** Beyond three seconds the gaps are so wide that a hard pull gains little on them. */
const peakEffortFor = (age: number): number => 6.3 * Math.min(1, Math.sqrt(3000 / age));
/** Full urgency makes the softest spring, and the limit set by the peak, this much stiffer. */
const URGENT_STIFFENING = 0.2;
const CORRECTIONS_AVERAGED = 200;
/** Stiffness is in radians per second. */
const STIFFEST = 60;
/** However calm the entity, corrections must not lag far behind their data. A rare large one may take longer. */
const softestFor = (age: number): number => 1000 / Math.min(3.3 * power(age + 20, 0.535), 500);
const rareSofteningFor = (age: number): number => 1.25 + age / 500;
/** Old data is corrected again before a spring settles, so a little less than critical damping follows it closer. */
const dampingFor = (age: number): number => 0.65 + 0.349 * Math.exp(-age / 400);

/** Between these many time constants the last of the offset is taken away, so that an entity rests exactly. */
const TAPER_FROM = 6;
const TAPER_SPAN = 3;

/** The offset is e^(−decay · t) · (offset · cos(swing · t) + drift · sin(swing · t)). */
const TIME = 0;
const DECAY = 1;
const SWING = 2;
const OFFSET = 3;
const DRIFT = 6;
const USUAL_GAP = 9;
const CORRECTIONS = 10;

const target = motion();
const offset = vec3();
const drift = vec3();
/** V8 would allocate to pass the time to a function too long to inline. */
const asked = new Float64Array(1);

class SpringBlend implements Blend {
  /** A plain array, as a typed one has a header larger than this. The fraction makes it an array of doubles. */
  readonly #numbers = [0.5, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0];
  readonly #response: number | undefined;

  constructor(response: number | undefined) {
    this.#response = response;
  }

  start(correction: Correction): void {
    const { time, from, to, age } = correction;
    const numbers = this.#numbers;
    const response = this.#response;
    to.sample(time, target);
    subtract(offset, from.position, target.position);
    subtract(drift, from.velocity, target.velocity);
    const stiffness = response ? 1000 / response : naturalStiffness(numbers, correction);
    const damping = dampingFor(response ? 0 : age);
    numbers[TIME] = time;
    numbers[DECAY] = stiffness * damping;
    numbers[SWING] = stiffness * Math.sqrt(1 - damping ** 2);
    scale(drift, addScaled(drift, drift, offset, numbers[DECAY]), 1 / numbers[SWING]);
    put(numbers, OFFSET, offset);
    put(numbers, DRIFT, drift);
  }

  apply(time: number, out: Motion): void {
    asked[0] = time;
    pull(this.#numbers, out);
  }
}

function put(numbers: number[], at: number, { x, y, z }: Vec3): void {
  numbers[at] = x;
  numbers[at + 1] = y;
  numbers[at + 2] = z;
}

function pull(numbers: number[], { position, velocity }: Motion): void {
  const decay = numbers[DECAY];
  const swing = numbers[SWING];
  const t = (asked[0] - numbers[TIME]) * 0.001;
  if (decay * t >= TAPER_FROM + TAPER_SPAN) return;
  const taper = decay * t > TAPER_FROM ? (decay * t - TAPER_FROM) / TAPER_SPAN : 0;
  // The exponential of (−decay + i · swing) · t, from a series for a sixteenth of it: far quicker than exp, sin and cos.
  const a = decay * t * (-1 / 16);
  const b = swing * t * (1 / 16);
  const a2 = (a * a - b * b) / 2;
  const b2 = a * b;
  const a3 = 1 + a * (1 / 3) + a2 * (1 / 6);
  const b3 = b * (1 / 3) + b2 * (1 / 6);
  let cosine = 1 + a + a2 * a3 - b2 * b3;
  let sine = b + a2 * b3 + b2 * a3;
  for (let i = 0; i < 4; i++) {
    const product = cosine * sine;
    cosine = cosine * cosine - sine * sine;
    sine = 2 * product;
  }
  const left = 1 - taper * taper * (3 - 2 * taper);
  const leftRate = -decay * (left + taper * (1 - taper) * (6 / TAPER_SPAN));
  const offsetRate = leftRate * cosine - left * swing * sine;
  const driftRate = leftRate * sine + left * swing * cosine;
  position.x += left * (numbers[OFFSET] * cosine + numbers[DRIFT] * sine);
  position.y += left * (numbers[OFFSET + 1] * cosine + numbers[DRIFT + 1] * sine);
  position.z += left * (numbers[OFFSET + 2] * cosine + numbers[DRIFT + 2] * sine);
  velocity.x += numbers[OFFSET] * offsetRate + numbers[DRIFT] * driftRate;
  velocity.y += numbers[OFFSET + 1] * offsetRate + numbers[DRIFT + 1] * driftRate;
  velocity.z += numbers[OFFSET + 2] * offsetRate + numbers[DRIFT + 2] * driftRate;
}

/** As stiff as it can be while its pull still looks like the entity's own manoeuvres. */
function naturalStiffness(numbers: number[], { age, agility, peakAgility, urgency }: Correction): number {
  const gap = length(offset);
  numbers[USUAL_GAP] += (gap - numbers[USUAL_GAP]) / Math.min(++numbers[CORRECTIONS], CORRECTIONS_AVERAGED);
  const boost = 1 + URGENT_STIFFENING * urgency;
  const softest = softestFor(age) * boost;
  const effort = effortFor(age) * (1 - urgency) + urgentEffortFor(age) * urgency;
  const usual = clamp(Math.sqrt((effort * agility) / numbers[USUAL_GAP]) || 0, softest, STIFFEST);
  // The first pull is about stiffness² · gap + stiffness · drift.
  const peak = Math.max(peakEffortFor(age) * peakAgility * boost ** 2, numbers[USUAL_GAP] * softest ** 2);
  const half = length(drift) / 2;
  return clamp(peak / (half + Math.sqrt(half ** 2 + peak * gap)) || usual, softest / rareSofteningFor(age), usual);
}

/** The default convergence: a damped offset, so that neither position nor velocity ever jumps. */
export function spring(options: SpringOptions = {}): Convergence {
  checkOptions('spring', options, { response: A_POSITIVE_NUMBER });
  const { response } = options;
  return { name: 'spring', createBlend: (): Blend => new SpringBlend(response) };
}
