export interface Outcome {
  /** The results, as Markdown. */
  blocks: string[];
  failures: string[];
}

/** Readings are taken at this many even steps. */
export const READINGS = 6;
/** Memory is flat if its last third stays within this of the highest before. The rest is the compiler's and caches'. */
const MOST_GROWTH = 1.1;

export const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(2);

export function checkFlat(name: string, heaps: readonly number[]): string[] {
  const split = Math.round((2 * heaps.length) / 3);
  const [before, after] = [heaps.slice(0, split), heaps.slice(split)].map((part) => Math.max(...part));
  return after > MOST_GROWTH * before ? [`${name} grew from ${megabytes(before)} to ${megabytes(after)} MB.`] : [];
}
