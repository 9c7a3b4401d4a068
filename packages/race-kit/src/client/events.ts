import type { RaceEvents } from './types.js';

export class Emitter {
  readonly #listeners = new Set<{ name: keyof RaceEvents; listener: unknown }>();

  on<Name extends keyof RaceEvents>(name: Name, listener: RaceEvents[Name]): () => void {
    const entry = { name, listener };
    this.#listeners.add(entry);
    return () => void this.#listeners.delete(entry);
  }

  emit<Name extends keyof RaceEvents>(name: Name, ...values: Parameters<RaceEvents[Name]>): void {
    for (const entry of [...this.#listeners]) {
      if (entry.name === name) (entry.listener as (...given: typeof values) => void)(...values);
    }
  }
}
