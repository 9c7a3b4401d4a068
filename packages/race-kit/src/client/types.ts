import type { Vec3 } from '@ghostline/core';
import type { SeeThroughReason } from '../protocol/messages.js';
import type { Controls } from '../sim/controls.js';
import type { Track } from '../track/track.js';
import type { BatterySaver } from './battery-saver.js';

/** The simulated link between this player and the server. */
export interface LinkConditions {
  /** In ms, from 0 to 3,000, on top of the real one. */
  roundTrip: number;
  /** In ms, each way. */
  jitter: number;
  /** The share of messages lost, each way, from 0 to 1. */
  loss: number;
  /** The mean number of messages lost in a row, from 1 to 100. */
  burstLength: number;
}

export interface RaceClientOptions {
  /** The server's socket, with the room's query. In a page: `socketUrl(location)`. */
  url: string;
  /** Default: a perfect link. */
  link?: Partial<LinkConditions>;
  /** Default: false. */
  autopilot?: boolean;
  /** In a page: after a reload, or a move to another engine's demo, the tab gets its car back. Default: false. */
  resumeOnReload?: boolean;
  /** Default: the global one. In Node, pass that of `ws`. */
  WebSocket?: new (
    url: string,
  ) => SocketLike;
  /** The local time in ms. Default: `performance.now`. */
  now?: () => number;
}

/** The part of a WebSocket that the client uses. */
export interface SocketLike {
  readonly readyState: number;
  send(text: string): void;
  close(code?: number): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'close', listener: (event: { code: number; reason: string }) => void): void;
  addEventListener(type: 'error', listener: () => void): void;
}

/** `'refused'` and `'closed'` are final. */
export type ConnectionStatus = 'connecting' | 'connected' | 'reconnecting' | 'refused' | 'closed';

export interface CarInfo {
  readonly id: string;
  /** A player's own text: never treat it as markup. */
  readonly name: string;
  /** As `#rrggbb`. */
  readonly colour: string;
  readonly bot: boolean;
}

/** A car's line in the results, as the server last told it. Times are in ms. */
export interface Standing extends CarInfo {
  /** The lap that it is on, from 1 to the race's `laps`. */
  readonly lap: number;
  /** True if it joined during the results, and waits for the next race. */
  readonly waiting?: boolean | undefined;
  readonly lastLap: number | null;
  readonly bestLap: number | null;
  /** From the start to its finish, or null until then. */
  readonly finishTime: number | null;
  /** False while its player's connection is down. */
  readonly connected: boolean;
  /** True while the server's twin drives it, as its player's inputs are late. */
  readonly twin: boolean;
  /** In a race with contact, why it passes through other cars. Undefined while it is solid, and without contact. */
  readonly seeThrough?: SeeThroughReason | undefined;
  /** How many ms the twin last drove it for, and how many metres from the real car it ended. */
  readonly lastOutage: { readonly duration: number; readonly miss: number } | null;
}

/** The race at `drawTime`. Instants are in ms on the shared clock. */
export interface RaceView {
  /** Goes up with each restart. */
  readonly number: number;
  readonly track: Track;
  readonly laps: number;
  readonly phase: 'countdown' | 'racing' | 'results';
  readonly startsAt: number;
  /** Until the server has started the race, the places on the grid whose cars have the throttle down. 0 is pole. */
  readonly revving?: readonly number[] | undefined;
  /** When the next race's countdown begins; null before the results. */
  readonly restartsAt: number | null;
  /** The leader comes first. */
  readonly standings: readonly Standing[];
}

/** The player's own car at `drawTime`: predicted, with corrections smoothed. */
export interface OwnCar extends CarInfo {
  readonly position: Readonly<Vec3>;
  readonly heading: number;
  /** Along the heading, in m/s: negative in reverse. */
  readonly speed: number;
  /** The front wheels, from −1 (left) to 1 (right). */
  readonly steer: number;
  /** Sideways speed in m/s, for skid marks: above 4 is a slide. */
  readonly slip: number;
  readonly offTrack: boolean;
  readonly wrongWay: boolean;
  /** Changes whenever the car jumps, to the grid or back to the road. Cut the camera then. */
  readonly resets: number;
  readonly lap: number;
  /** Times in ms. The first is the time so far in this lap. */
  readonly lapTime: number;
  readonly lastLap: number | null;
  readonly bestLap: number | null;
  readonly finished: boolean;
  /** The instant at which it last touched another car, if it has. */
  readonly bumpedAt?: number | undefined;
  /** In a race with contact, why it passes through other cars. Undefined while it is solid, and without contact. */
  readonly seeThrough?: SeeThroughReason | undefined;
}

/** A remote car's `snapshot.data`, which comes back as `pose.data`. */
export interface CarData {
  /** The front wheels, from −1 (left) to 1 (right). */
  steer: number;
  /** The server's twin is driving, as the player's inputs are late. */
  twin: boolean;
  /** In a race with contact, why it passes through other cars. Undefined while it is solid, and without contact. */
  seeThrough?: SeeThroughReason | undefined;
}

/** A remote car's state, in the shape that `ghosts.receive` takes. */
export interface CarSnapshot {
  time: number;
  position: Vec3;
  velocity: Vec3;
  /** The heading. */
  rotation: number;
  angularVelocity: number;
  teleport: boolean;
  data: CarData;
}

/** Where a remote car really is, from a side channel that bypasses the simulated link. */
export interface TruePose {
  readonly position: Readonly<Vec3>;
  readonly heading: number;
  /**
   * How long before `drawTime` it was there, in ms. It is 0 for a bot that no player can touch, whose future the server
   * knows. Any other car has not yet driven the instant that is drawn here, so this is the newest position that the
   * server has: label it so.
   */
  readonly age: number;
}

/** Mean distances from the truth, in metres, over the same cars and instants. */
export interface ErrorMeans {
  /** Of the positions given to `reportDrawn`. */
  readonly drawn: number;
  /** Of straight-line extrapolation on the same snapshots. */
  readonly straightLine: number;
  readonly samples: number;
}

export interface ErrorReport {
  /** The last 30 s in steps of 250 ms, oldest first. `time` is on the shared clock. */
  readonly recent: readonly (ErrorMeans & { readonly time: number })[];
  /** For this race, by the lap that the remote car was on: index 0 is lap 1. A lap with no samples has means of 0. */
  readonly byLap: readonly ErrorMeans[];
}

export interface NetworkStats {
  /** As measured, in ms. */
  readonly roundTrip: number;
  /** How far `drawTime` runs ahead of the shared clock, in ms. */
  readonly lead: number;
  /** How far reconciliation with the latest server states moved the player's own car, in metres. */
  readonly correction: number;
}

export interface RaceEvents {
  /** The track is known, or has changed. It comes before any car on that track. */
  track: (track: Track) => void;
  /** A remote car has come. Its first snapshot follows at once. */
  join: (car: CarInfo) => void;
  /** For `ghosts.receive`. It has `teleport` set when the car was put on the grid or back on the road. */
  snapshot: (id: string, snapshot: CarSnapshot) => void;
  leave: (id: string) => void;
  status: (status: ConnectionStatus) => void;
}

export interface RaceClient {
  /** Call it first in each frame. It delivers messages, fires events, drives the car and sets `drawTime`. */
  update(controls: Controls): void;
  /** Returns a function that removes the listener. Add listeners before the first `update`. */
  on<Name extends keyof RaceEvents>(name: Name, listener: RaceEvents[Name]): () => void;
  /** The server's time in ms: the clock of snapshots' `time`, and of their arrival. */
  readonly clock: { now(): number };
  /** The instant of the player's own car on that clock. Draw remote cars at it too. */
  readonly drawTime: number;
  readonly status: ConnectionStatus;
  /** Why the connection was lost or refused, as a sentence for the player. */
  readonly problem: string | undefined;
  /** Undefined until the server has answered. */
  readonly race: RaceView | undefined;
  readonly car: OwnCar | undefined;
  /** While true, a bot drives in place of the controls. */
  autopilot: boolean;
  /** While enabled, the client asks the server for quiet windows. */
  readonly batterySaver: BatterySaver;

  readonly link: Readonly<LinkConditions>;
  setLink(conditions: Partial<LinkConditions>): void;
  /** Holds all traffic, both ways, for `duration` ms, and then lets it through in a burst. */
  stall(duration: number): void;
  readonly stats: NetworkStats;
  truePose(id: string): TruePose | undefined;
  /**
   * Where to draw a car's ghost. For a remote car it is `truePose`, except that a truth that is only a moment old is kept
   * beside the car, off by the error that was last measured. For the player's own car it is their twin, while that drives.
   */
  ghostPose(id: string): TruePose | undefined;
  /**
   * Where to draw a remote car that the predictor puts at `position`. It is `position` itself, unless the player has just
   * bumped that car and its snapshots do not show it yet.
   */
  applyBumps(id: string, position: Readonly<Vec3>): Readonly<Vec3>;
  /** Tells where a remote car was drawn in this frame. Contact is predicted there, and it is scored against the truth. */
  reportDrawn(id: string, position: Readonly<Vec3>): void;
  /** Where each remote car was last reported drawn, for a minimap. */
  readonly drawn: ReadonlyMap<string, Readonly<Vec3>>;
  readonly errors: ErrorReport;
  /** Leaves the race. */
  close(): void;
}
