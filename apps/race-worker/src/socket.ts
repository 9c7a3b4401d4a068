import type { SocketLike } from '@ghostline/race-kit';
import type { Connect, Frame } from './messages.js';

const [OPEN, CLOSED] = [1, 3];

/** As much of a WebSocket class as the race's client uses, whose every URL leads to the worker's room. */
export function socketsTo(worker: Worker): new (url: string) => SocketLike {
  return class {
    readyState = OPEN;
    readonly #events = new EventTarget();
    readonly #port: MessagePort;

    constructor(url: string) {
      const { port1, port2 } = new MessageChannel();
      this.#port = port1;
      port1.onmessage = ({ data }: MessageEvent<Frame>): void => {
        if (typeof data === 'string') this.#events.dispatchEvent(new MessageEvent('message', { data }));
        else this.#end(data);
      };
      worker.postMessage({ query: new URL(url).search } satisfies Connect, [port2]);
    }

    addEventListener(type: string, listener: (event: never) => void): void {
      this.#events.addEventListener(type, listener as EventListener);
    }

    send(text: string): void {
      this.#port.postMessage(text satisfies Frame);
    }

    close(code = 1000): void {
      const end: Frame = { code, reason: '' };
      this.#port.postMessage(end);
      this.#end(end);
    }

    #end(how: CloseEventInit): void {
      this.readyState = CLOSED;
      this.#port.close();
      this.#events.dispatchEvent(new CloseEvent('close', how));
    }
  };
}
