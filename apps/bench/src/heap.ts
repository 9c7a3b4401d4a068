/** The bytes in use, typed arrays included, after a full collection. */
export function settledMemory(): number {
  if (!globalThis.gc) throw new Error('Memory is measured only under node --expose-gc, as the npm script runs it.');
  // A typed array's storage is released one collection after the array.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
