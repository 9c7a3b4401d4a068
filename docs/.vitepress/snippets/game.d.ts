// What the manual's snippets and the source's examples take for granted. A page's or a package's own names go in the
// file here that is named after it.
type Vec3 = import('@ghostline/core').Vec3;
type Snapshot = import('@ghostline/core').Snapshot;

interface GameEvents {
  state: [state: GameState];
  gone: [message: { id: string; time: number }];
  pong: [sentAt: number, serverTime: number];
}

/** A message of the game's own. */
interface GameState {
  id: string;
  sender: string;
  time: number;
  position: Vec3;
  quaternion: [number, number, number, number];
  rotation: number;
  x: number;
  y: number;
}

/** The game's connection, in the manner of a WebSocket or of Socket.IO. */
declare const socket: WebSocket & {
  on<Name extends keyof GameEvents>(name: Name, listener: (...values: GameEvents[Name]) => void): void;
  emit(name: string, ...values: unknown[]): void;
};

declare const remotes: import('@ghostline/core').Remotes;
declare const clock: import('@ghostline/core').Clock;
declare const course: import('@ghostline/core').Course;
declare const id: string;
declare const snapshot: Snapshot;
declare const time: number;
declare const position: Vec3;
declare const velocity: Vec3;
declare const rotation: number;

/** A joined Colyseus room. */
declare const room: import('@colyseus/sdk').Room<unknown, { players: Map<string, { x: number; y: number }> }>;
