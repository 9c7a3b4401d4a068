/** Asks the worker for a connection. It comes with the port that will carry it. */
export interface Connect {
  /** The query of the socket's URL. */
  query: string;
}

/** What goes over a connection's port, either way: a message's text, or the end. */
export type Frame = string | { code: number; reason: string };
