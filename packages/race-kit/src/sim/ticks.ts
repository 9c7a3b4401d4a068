export const TICK_RATE = 60;
/** Tick `n` is the instant `n * TICK_MS` of the shared clock. Input `n` takes a car from tick `n - 1` to tick `n`. */
export const TICK_MS = 1000 / TICK_RATE;

export const ticksIn = (seconds: number): number => Math.round(seconds * TICK_RATE);
export const inMs = (ticks: number | null): number | null => (ticks === null ? null : ticks * TICK_MS);
