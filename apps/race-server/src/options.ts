import type { RaceDivergence } from '@ghostline/race-kit/room';

export interface ServerOptions {
  /** 0 takes any free port. Default: 8080. */
  port?: number;
  /** The address to listen on. Default: 127.0.0.1, which only this computer can reach. */
  host?: string;
  /** Origins, besides the server's own, whose pages may open the socket. Default: none. */
  allowOrigins?: readonly string[];
  /** Default: 32, which one core holds with time to spare. Too high, and a busy server's ticks come late. */
  maxRooms?: number;
  /** Whether the twin drives for players whose inputs are late. Default: true. */
  twin?: boolean;
  /** Called when a player comes back far from where their twin had driven. */
  onDivergence?: (divergence: RaceDivergence & { room: string }) => void;
  /** The folder to serve under each path, such as `{ '/': dir }`. Default: the landing page and the demos. */
  sites?: Readonly<Record<string, string>>;
  /** Told, when every room has run a tick, how many ms have passed since it was due. */
  onTick?: (lateness: number) => void;
}
