import { demandTime } from '../rules.js';
import { Outbox } from './outbox.js';

/** What both gates do with messages: pass them on, or hold them until the window ends. */
export class GatedChannel<Message> {
  /** When the present window ends. Undefined outside one. */
  quietUntil: number | undefined;
  readonly #outbox: Outbox<Message>;

  constructor(private readonly wire: { send(message: Message): void; onWake?(): void }) {
    this.#outbox = new Outbox<Message>((message) => wire.send(message));
  }

  end(): void {
    this.quietUntil = undefined;
    this.wire.onWake?.();
    this.#outbox.flush();
  }

  readonly update = (now: number): void => {
    demandTime(now);
    if (this.quietUntil !== undefined && now >= this.quietUntil) this.end();
  };

  readonly send = (message: Message, now: number, key?: string): void => {
    demandTime(now);
    if (this.quietUntil === undefined) this.wire.send(message);
    // Held first, so that it replaces its older self even when the window ends here.
    else this.#outbox.hold(message, key);
    this.update(now);
  };
}
