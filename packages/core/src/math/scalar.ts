export const clamp = (x: number, low: number, high: number): number => Math.max(low, Math.min(x, high));

/** The remainder in [0, size), also for a negative `x`. */
export function modulo(x: number, size: number): number {
  const rest = x - size * Math.floor(x / size);
  // Rounding can leave it just outside, and callers index arrays with it.
  return rest >= 0 && rest < size ? rest : 0;
}

/** The equivalent of `x`, modulo `size`, that is nearest to 0. */
export const centred = (x: number, size: number): number => x - size * Math.round(x / size);

/** What a unit rate has added up to after `t`, if it dies away with the time constant `life`. */
export const spent = (t: number, life: number): number => -life * Math.expm1(-t / life);

/** x to a fractional power, for an x above 0. It takes a third of the time of `**`. */
export const power = (x: number, exponent: number): number => Math.exp(exponent * Math.log(x));

/** The weight of a new reading in an average that forgets over `life`, `elapsed` after the last reading. */
export const uptake = (elapsed: number, life: number): number => elapsed / (elapsed + life);

/** Rises from 0 to 1 as `u` does, level at both ends. */
export const smoothstep = (u: number): number => (u <= 0 ? 0 : u >= 1 ? 1 : u * u * (3 - 2 * u));

/** The slope of `smoothstep`. */
export const smoothstepSlope = (u: number): number => (u <= 0 || u >= 1 ? 0 : 6 * u * (1 - u));
