import { EXAMPLE_PARTS, type Example } from '@ghostline/core/internal/predictor-training';

const PARTS = Object.entries(EXAMPLE_PARTS) as [keyof typeof EXAMPLE_PARTS, number][];
const WIDTH = PARTS.reduce((sum, [, size]) => sum + size, 0);

/** An example's parts, end to end. The world is measured in `unit`. */
export function pack(example: Example, unit: number): Float32Array {
  const parts = { ...example, toWorld: Array.from(example.toWorld, (value) => value / unit) };
  const row = new Float32Array(WIDTH);
  let at = 0;
  for (const [name, size] of PARTS) {
    row.set(parts[name], at);
    at += size;
  }
  return row;
}

/** Pairs of examples: a forecast, and its revision one snapshot later. They are in groups whose misses are of one kind. */
export class Examples {
  count = 0;
  readonly groupOf: number[] = [];
  readonly #groups = new Map<string, number>();
  #numbers = new Float32Array(1024 * WIDTH);

  get groupCount(): number {
    return this.#groups.size;
  }

  add(forecast: Float32Array, revision: Float32Array, group: string): void {
    if (!forecast.every(Number.isFinite) || !revision.every(Number.isFinite)) return;
    const at = 2 * this.count * WIDTH;
    if (at === this.#numbers.length) {
      const grown = new Float32Array(2 * at);
      grown.set(this.#numbers);
      this.#numbers = grown;
    }
    this.#numbers.set(forecast, at);
    this.#numbers.set(revision, at + WIDTH);
    if (!this.#groups.has(group)) this.#groups.set(group, this.#groups.size);
    this.groupOf.push(this.#groups.get(group) as number);
    this.count++;
  }

  /** For each part of an example, in order, a table with the forecasts of the chosen pairs and then their revisions. */
  tables(chosen: readonly number[]): Float32Array<ArrayBuffer>[] {
    const numbers = this.#numbers;
    const starts = [0, 1].flatMap((half) => chosen.map((pair) => (2 * pair + half) * WIDTH));
    let part = 0;
    return PARTS.map(([, size]) => {
      const table = new Float32Array(starts.length * size);
      for (let row = 0, to = 0; row < starts.length; row++) {
        for (let from = starts[row] + part, end = from + size; from < end; ) table[to++] = numbers[from++];
      }
      part += size;
      return table;
    });
  }
}
