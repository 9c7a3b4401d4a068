import { CLOSE, PROTOCOL_VERSION } from '../protocol/limits.js';
import { readServerMessage, type ServerMessage } from '../protocol/messages.js';
import { saveToken, takeToken } from './reload.js';
import type { ConnectionStatus, SocketLike } from './types.js';

export interface ConnectionListener {
  /** The server gave a new car: nothing from before holds. */
  seated(id: string): void;
  message(message: Exclude<ServerMessage, { type: 'welcome' }>): void;
  status(status: ConnectionStatus): void;
}

const OPEN = 1;
/** Any code but the two that mean "I have left", so that the server holds the car. */
const ABANDONED = CLOSE.retry;
/** The server sends ten times a second, so this many seconds with no message mean a dead connection. */
const TIMEOUT_SECONDS = 5;
const FIRST_RETRY = 250;
const LONGEST_RETRY = 4000;

/** The real socket. It comes back by itself, and asks for the same car. */
export class Connection {
  status: ConnectionStatus = 'connecting';
  problem: string | undefined;
  #socket: SocketLike | undefined;
  #token: string | undefined;
  /** The token that this tab's last page left. */
  readonly #inherited: string | undefined;
  readonly #ended = new AbortController();
  #failures = 0;
  // Counted in timer calls, not by the clock, so that a page that was frozen does not blame the server.
  #idleSeconds = 0;
  #retry: ReturnType<typeof setTimeout> | undefined;
  readonly #watchdog: ReturnType<typeof setInterval>;

  constructor(
    private readonly url: string,
    private readonly Socket: new (url: string) => SocketLike,
    resumeOnReload: boolean,
    private readonly listener: ConnectionListener,
  ) {
    if (resumeOnReload) {
      this.#inherited = takeToken(url);
      addEventListener('pagehide', () => this.#unload(), { signal: this.#ended.signal });
    }
    this.#open();
    this.#watchdog = setInterval(() => {
      if (this.#socket && ++this.#idleSeconds > TIMEOUT_SECONDS) this.#tryAgain('The server has gone silent.');
    }, 1000);
  }

  send(text: string): void {
    if (this.#socket?.readyState === OPEN) this.#socket.send(text);
  }

  /** Leaves for good: by choice, or because of a problem that another try would not fix. */
  end(problem?: string): void {
    this.#ended.abort();
    clearInterval(this.#watchdog);
    clearTimeout(this.#retry);
    this.#drop(CLOSE.left);
    this.#report(problem ? 'refused' : 'closed', problem);
  }

  /** Left to itself, the browser would close the socket with a code that gives the car up. */
  #unload(): void {
    const token = this.#token ?? this.#inherited;
    if (token) saveToken(this.url, token);
    this.#drop(CLOSE.unloaded);
    // Timers run again only if the browser's Back button restores this page.
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#open(), FIRST_RETRY);
  }

  #open(): void {
    const url = new URL(this.url);
    url.searchParams.delete('resume');
    const token = this.#token ?? this.#inherited;
    if (token) url.searchParams.set('resume', token);
    const socket = new this.Socket(url.href);
    this.#socket = socket;
    this.#idleSeconds = 0;
    // A close always follows an error, but `ws` throws an error that nobody listens for.
    socket.addEventListener('error', () => {});
    socket.addEventListener('message', ({ data }) => {
      if (this.#socket === socket) this.#receive(data);
    });
    socket.addEventListener('close', ({ code, reason }) => {
      if (this.#socket !== socket) return;
      if (code === CLOSE.refused) this.end(reason || 'The server refused the connection.');
      else this.#tryAgain(reason || (this.#token ? 'The connection was lost.' : 'The server cannot be reached.'));
    });
  }

  #receive(data: unknown): void {
    this.#idleSeconds = 0;
    const { value, problem } = readServerMessage(data);
    if (!value) this.end(`The server sent a bad message (${problem}). Reload the page.`);
    else if (value.type !== 'welcome') this.listener.message(value);
    else if (value.version !== PROTOCOL_VERSION) this.end('The server runs another version. Reload the page.');
    else {
      if (value.token !== this.#token) this.listener.seated(value.id);
      this.#token = value.token;
      this.#failures = 0;
      this.#report('connected');
    }
  }

  #tryAgain(problem: string): void {
    this.#drop(ABANDONED);
    this.#retry = setTimeout(() => this.#open(), Math.min(FIRST_RETRY * 2 ** this.#failures++, LONGEST_RETRY));
    this.#report('reconnecting', problem);
  }

  #drop(code: number): void {
    const socket = this.#socket;
    this.#socket = undefined;
    socket?.close(code);
  }

  #report(status: ConnectionStatus, problem?: string): void {
    const hasChanged = status !== this.status;
    this.status = status;
    this.problem = problem;
    if (hasChanged) this.listener.status(status);
  }
}
