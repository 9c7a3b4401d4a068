/** A recording of a real network. It starts with the first message sent over it, and repeats when it ends. */
export type LinkTrace =
  | {
      /** A list of probes and their delays. */
      readonly kind: 'delays';
      /** When each probe was sent, in rising ms. */
      readonly times: readonly number[];
      /** The one-way delay of each, in ms. */
      readonly delays: readonly number[];
    }
  | {
      /** Mahimahi's form: a list of chances to deliver. */
      readonly kind: 'deliveries';
      /** In rising ms. At each, 1,500 bytes can cross. */
      readonly times: readonly number[];
    };

/** Tells how many ms the trace holds a message that is ready `elapsed` ms after its start. */
export type TracePlayer = (elapsed: number, bytes: number) => number;

const BYTES_PER_CHANCE = 1500;

const areDurations = (list: unknown): list is number[] =>
  Array.isArray(list) && list.every((value) => Number.isFinite(value) && value >= 0);

export function isTrace(value: unknown): value is LinkTrace {
  const { kind, times, delays } = (value ?? {}) as Record<string, unknown>;
  if (!areDurations(times) || !(times[times.length - 1] > 0)) return false;
  if (times.some((time, i) => i > 0 && time < times[i - 1])) return false;
  return kind === 'deliveries' || (kind === 'delays' && areDurations(delays) && delays.length === times.length);
}

/** The index of the first time at or after `time`, or else the last index. */
function firstFrom(times: readonly number[], time: number): number {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle] < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

function playDelays(times: readonly number[], delays: readonly number[]): TracePlayer {
  const period = times[times.length - 1];
  return (elapsed: number): number => {
    const time = elapsed % period;
    const next = firstFrom(times, time);
    return delays[times[next] > time && next > 0 ? next - 1 : next];
  };
}

function playDeliveries(times: readonly number[]): TracePlayer {
  const period = times[times.length - 1];
  const timeOf = (index: number): number => Math.floor(index / times.length) * period + times[index % times.length];
  /** The chance in use, counted through every repeat, and the bytes that it has carried. */
  let chance = 0;
  let used = 0;
  return (elapsed: number, bytes: number): number => {
    if (timeOf(chance) < elapsed) {
      // Chances that nothing was waiting for are gone.
      const repeats = Math.ceil(elapsed / period) - 1;
      chance = repeats * times.length + firstFrom(times, elapsed - repeats * period);
      used = 0;
    }
    const further = Math.max(0, Math.ceil((used + bytes) / BYTES_PER_CHANCE) - 1);
    chance += further;
    used += bytes - further * BYTES_PER_CHANCE;
    return timeOf(chance) - elapsed;
  };
}

export const playTrace = (trace: LinkTrace): TracePlayer =>
  trace.kind === 'delays' ? playDelays(trace.times, trace.delays) : playDeliveries(trace.times);
