import type { JoinRequest, RoomSettings } from '../protocol/join.js';
import { CLOSE, PROTOCOL_VERSION, SEAT_HOLD, SNAPSHOT_TICKS } from '../protocol/limits.js';
import { readClientMessage, type ServerMessage } from '../protocol/messages.js';
import { TICK_MS, ticksIn } from '../sim/ticks.js';
import type { Entrant } from './entrant.js';
import type { PlayerCar } from './player-car.js';
import { createQuietWindows, type Line, openLine, takeSignal } from './quiet.js';
import { Race } from './race.js';
import { stateWriter, truthWriter } from './reports.js';
import { StandIn, type TwinSettings } from './stand-in.js';

/** A player's connection, as the host provides it. */
export interface Peer {
  send(text: string): void;
  close(code: number, reason: string): void;
}

/** What the host tells the room about that connection. */
export interface PeerEvents {
  message(data: unknown): void;
  /** With a WebSocket close code. After 1000 or 1001 the player has left; after any other, their car is held. */
  closed(code: number): void;
}

/** A race and its players. It has no socket and no timer. */
export interface Room {
  /** Seats a player, or closes the peer with the reason and returns undefined. */
  join(peer: Peer, request: Pick<JoinRequest, 'name' | 'resume'>): PeerEvents | undefined;
  /**
   * Runs the ticks that are due by `time`. Call it about once a tick: an uneven timer causes no drift. Pass a time from
   * before the sockets were last read, so that a late host does not take unread messages for silence. Default: now.
   */
  advance(time?: number): void;
  /** True when no player is in it, or has a car held. */
  readonly isEmpty: boolean;
}

export interface RoomOptions extends TwinSettings {
  /** Shifts the ticks on which the state is sent, so that a host's rooms do not all send at once. Default: 0. */
  stagger?: number;
}

interface Seat {
  readonly car: PlayerCar;
  readonly token: string;
  peer: Peer | undefined;
  /** When the peer was last heard, or was lost. */
  heardAt: number;
  truthTold: WeakMap<Entrant, number>;
}

/** A peer that says nothing for this many ms is taken to be gone. */
const LONGEST_SILENCE = 30_000;
/** A client sends about 35 messages a second; the burst allows for all that a long stall can hold up. */
const MESSAGES_PER_SECOND = 100;
const MESSAGE_BURST = 1500;
/** A host that is further behind has been asleep: a new race begins, as nobody could drive the old one. */
const LONGEST_CATCH_UP = ticksIn(10);
/**
 * A host that is this many ms into a wake shows no twins, and runs only so many ticks of each room. Otherwise the work
 * of catching up would make each wake later than the last, until no player heard anything.
 */
const DEADLINE = 50;
const MOST_TICKS_WHEN_LATE = ticksIn(0.5);

const messagesIn = (ms: number): number => (Math.max(0, ms) * MESSAGES_PER_SECOND) / 1000;
const send = (peer: Peer, message: ServerMessage): void => peer.send(JSON.stringify(message));

/** Opens a room, and starts its countdown. `now` tells the shared time in ms, and must never go back. */
export function createRoom(
  settings: RoomSettings,
  now: () => number,
  { twin = true, onDivergence, stagger = 0 }: RoomOptions = {},
): Room {
  const race = new Race(settings, Math.floor(now() / TICK_MS));
  const snapshotsBy = (tick: number): number => Math.floor((tick - stagger) / SNAPSHOT_TICKS);
  const seats = new Map<Entrant, Seat>();
  const lines = new WeakMap<Peer, Line>();
  const grantWindows = createQuietWindows(race);

  function vacate(seat: Seat): void {
    seat.peer = undefined;
    seats.delete(seat.car);
    race.remove(seat.car);
  }

  function hold(seat: Seat): void {
    seat.peer = undefined;
    seat.heardAt = now();
  }

  function listen(seat: Seat, peer: Peer): PeerEvents {
    let allowance = MESSAGE_BURST;
    const line = openLine((message) => send(peer, message));
    lines.set(peer, line);

    function expel(reason: string): void {
      vacate(seat);
      peer.close(CLOSE.refused, reason);
    }

    function message(data: unknown): void {
      if (seat.peer !== peer) return;
      const time = now();
      // What piled up while the host was not listening is no flood.
      const most = MESSAGE_BURST + messagesIn(time - (race.tick + 1) * TICK_MS);
      allowance = Math.min(most, allowance + messagesIn(time - seat.heardAt)) - 1;
      seat.heardAt = time;
      const { value, problem } = readClientMessage(data);
      if (allowance < 0) expel('Too many messages.');
      else if (!value) expel(`Bad message (${problem}).`);
      else if (value.type === 'quiet') takeSignal(line, value, time);
      else if (value.type === 'inputs') seat.car.take(value.from, value.inputs, race.tick);
      // A pong that was held would spoil the client's clock.
      else if (line.gate.quietUntil === undefined) send(peer, { type: 'pong', sent: value.sent, time });
    }

    function closed(code: number): void {
      if (seat.peer !== peer) return;
      if (code === CLOSE.left || code === CLOSE.goingAway) vacate(seat);
      else hold(seat);
    }

    return { message, closed };
  }

  function findSeat({ name, resume }: Pick<JoinRequest, 'name' | 'resume'>): Seat | undefined {
    const held = [...seats.values()].find(({ token }) => token === resume);
    if (held) return held;
    const car = race.addPlayer(name);
    if (car && twin) car.standIn = new StandIn(car.id, onDivergence);
    return car && { car, token: crypto.randomUUID(), peer: undefined, heardAt: now(), truthTold: new WeakMap() };
  }

  function dropSilent(time: number): void {
    for (const seat of seats.values()) {
      const { peer, heardAt } = seat;
      if (!peer && time - heardAt > SEAT_HOLD) vacate(seat);
      if (peer && time - heardAt > LONGEST_SILENCE) {
        hold(seat);
        peer.close(CLOSE.retry, 'The server heard nothing for too long.');
      }
    }
  }

  function broadcast(showsTwins: boolean): void {
    const writeState = stateWriter(
      race,
      (entrant) => entrant.bot || seats.get(entrant)?.peer !== undefined,
      showsTwins,
    );
    const writeTruth = truthWriter(race);
    const awake: [PlayerCar, Line][] = [];
    for (const { peer, car, truthTold } of seats.values()) {
      const line = peer && lines.get(peer);
      line?.gate.update(now());
      // Each state is complete, so the first after a window stands for all that were skipped.
      if (!peer || !line || line.gate.quietUntil !== undefined) continue;
      awake.push([car, line]);
      peer.send(writeState(car));
      peer.send(writeTruth(car, truthTold));
    }
    grantWindows(awake, now());
  }

  return {
    join(peer: Peer, request: Pick<JoinRequest, 'name' | 'resume'>): PeerEvents | undefined {
      const seat = findSeat(request);
      if (!seat) {
        peer.close(CLOSE.refused, 'This room is full. Choose another with ?room=');
        return undefined;
      }
      const replaced = seat.peer;
      Object.assign(seat, { peer, heardAt: now(), truthTold: new WeakMap() });
      seats.set(seat.car, seat);
      replaced?.close(CLOSE.refused, 'A newer connection has taken this car.');
      send(peer, { type: 'welcome', version: PROTOCOL_VERSION, id: seat.car.id, token: seat.token });
      return listen(seat, peer);
    },
    advance(time: number = now()): void {
      const due = Math.floor(time / TICK_MS);
      if (due - race.tick > LONGEST_CATCH_UP) {
        race.restart(due);
        // Nobody could be heard meanwhile, or come back for a car.
        for (const seat of seats.values()) seat.heardAt = Math.max(seat.heardAt, time);
      }
      const isLate = now() - time > DEADLINE;
      const last = isLate ? Math.min(due, race.tick + MOST_TICKS_WHEN_LATE) : due;
      const isSnapshotDue = snapshotsBy(last) > snapshotsBy(race.tick);
      while (race.tick < last) race.step();
      if (!isSnapshotDue) return;
      dropSilent(time);
      broadcast(!isLate);
    },
    get isEmpty(): boolean {
      return seats.size === 0;
    },
  };
}
