import { demand } from '@ghostline/core/internal/check';

/** Holds messages through a window. Of those with one key only the newest is kept; the rest keep their order. */
export class Outbox<Message> {
  readonly #held = new Map<string | symbol, Message>();

  constructor(private readonly send: (message: Message) => void) {}

  hold(message: Message, key: string | symbol = Symbol()): void {
    this.#held.delete(key);
    this.#held.set(key, message);
  }

  flush(): void {
    for (const [key, message] of this.#held) {
      this.#held.delete(key);
      this.send(message);
    }
  }
}

export function demandSenders(owner: string, options: { send: unknown; signal: unknown }): void {
  for (const name of ['send', 'signal'] as const) {
    demand(options[name] !== undefined, `the option "${name}" of ${owner}`, 'a function', undefined);
  }
}
