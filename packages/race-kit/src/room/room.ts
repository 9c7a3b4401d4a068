import type { JoinRequest, RoomSettings } from '../protocol/join.js';
import { CLOSE, PROTOCOL_VERSION, SEAT_HOLD, SNAPSHOT_TICKS } from '../protocol/limits.js';
import { type ClientMessage, readClientMessage, type ServerMessage } from '../protocol/messages.js';
import { TICK_MS, ticksIn } from '../sim/ticks.js';
import type { Entrant } from './entrant.js';
import type { PlayerCar } from './player-car.js';
import { type Channel, createQuietWindows, openChannel, takeSignal } from './quiet.js';
import { Race } from './race.js';
import { describeCar, stateWriter, truthWriter } from './reports.js';
import { TwinDriver, type TwinSettings } from './twin-driver.js';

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
   * before the sockets were last read, so that a late host does not take unread messages for a timeout. Default: now.
   */
  advance(time?: number): void;
  /** True when no player is in it, or has a car held. */
  readonly isEmpty: boolean;
  /**
   * True when all its cars are held for pages that were closed or reloaded, and this request resumes none of them. Open a
   * new room then, so that a tab that has just been closed does not choose the next player's track.
   */
  isAbandoned(request: Pick<JoinRequest, 'resume'>): boolean;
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
  lastMessageAt: number;
  /** Its page was closed, or is reloading. */
  isUnloaded?: boolean;
  truthSent: WeakMap<Entrant, number>;
}

/** A peer that says nothing for this many ms is taken to be gone. */
const IDLE_TIMEOUT = 30_000;
/** A client sends about 35 messages a second; the burst allows for all that a long lag spike can hold up. */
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
  const channels = new WeakMap<Peer, Channel>();
  const grantWindows = createQuietWindows(race);

  function vacate(seat: Seat): void {
    seat.peer = undefined;
    seats.delete(seat.car);
    race.remove(seat.car);
  }

  function hold(seat: Seat): void {
    seat.peer = undefined;
    seat.lastMessageAt = now();
  }

  function listen(seat: Seat, peer: Peer): PeerEvents {
    let allowance = MESSAGE_BURST;
    const channel = openChannel((message) => send(peer, message));
    channels.set(peer, channel);

    function kick(reason: string): void {
      vacate(seat);
      peer.close(CLOSE.refused, reason);
    }

    function answerPing({ sent, roundTrip }: Extract<ClientMessage, { type: 'ping' }>, time: number): void {
      if (roundTrip !== undefined) seat.car.contact?.reportRoundTrip(roundTrip);
      // A pong that was held would spoil the client's clock.
      if (channel.gate.quietUntil === undefined) send(peer, { type: 'pong', sent, time });
    }

    function message(data: unknown): void {
      if (seat.peer !== peer) return;
      const time = now();
      // What piled up while the host was not listening is no flood.
      const most = MESSAGE_BURST + messagesIn(time - (race.tick + 1) * TICK_MS);
      allowance = Math.min(most, allowance + messagesIn(time - seat.lastMessageAt)) - 1;
      seat.lastMessageAt = time;
      const { value, problem } = readClientMessage(data);
      if (allowance < 0) kick('Too many messages.');
      else if (!value) kick(`Bad message (${problem}).`);
      else if (value.type === 'quiet') takeSignal(channel, value, time);
      else if (value.type === 'ping') answerPing(value, time);
      else if (!seat.car.inputs.receive(value)) kick('Bad message (packet: Invalid encoding).');
    }

    function closed(code: number): void {
      if (seat.peer !== peer) return;
      seat.isUnloaded = code === CLOSE.unloaded;
      if (code === CLOSE.left || code === CLOSE.goingAway) vacate(seat);
      else hold(seat);
    }

    return { message, closed };
  }

  function findSeat({ name, resume }: Pick<JoinRequest, 'name' | 'resume'>): Seat | undefined {
    const held = [...seats.values()].find(({ token }) => token === resume);
    if (held) return held;
    const car = race.addPlayer(name);
    if (car && twin) car.twinDriver = new TwinDriver(car.id, onDivergence);
    return car && { car, token: crypto.randomUUID(), peer: undefined, lastMessageAt: now(), truthSent: new WeakMap() };
  }

  function dropTimedOut(time: number): void {
    for (const seat of seats.values()) {
      const { peer, lastMessageAt } = seat;
      if (!peer && time - lastMessageAt > SEAT_HOLD) vacate(seat);
      if (peer && time - lastMessageAt > IDLE_TIMEOUT) {
        hold(seat);
        peer.close(CLOSE.retry, 'The server heard nothing for too long.');
      }
    }
  }

  function broadcast(showsTwins: boolean): void {
    const isConnected = (entrant: Entrant): boolean => entrant.bot || seats.get(entrant)?.peer !== undefined;
    const cars = race.entrants.map((entrant) => describeCar(entrant, race, isConnected(entrant), showsTwins));
    const writeState = stateWriter(race, cars);
    const writeTruth = truthWriter(race, cars);
    const awake: [PlayerCar, Channel][] = [];
    for (const { peer, car, truthSent } of seats.values()) {
      const channel = peer && channels.get(peer);
      channel?.gate.update(now());
      // Each state is complete, so the first after a window stands for all that were skipped.
      if (!peer || !channel || channel.gate.quietUntil !== undefined) continue;
      awake.push([car, channel]);
      peer.send(writeState(car));
      peer.send(writeTruth(car, truthSent));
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
      Object.assign(seat, { peer, lastMessageAt: now(), isUnloaded: false, truthSent: new WeakMap() });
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
        for (const seat of seats.values()) seat.lastMessageAt = Math.max(seat.lastMessageAt, time);
      }
      const isLate = now() - time > DEADLINE;
      const last = isLate ? Math.min(due, race.tick + MOST_TICKS_WHEN_LATE) : due;
      const isSnapshotDue = snapshotsBy(last) > snapshotsBy(race.tick);
      while (race.tick < last) race.step();
      if (!isSnapshotDue) return;
      dropTimedOut(time);
      broadcast(!isLate);
    },
    isAbandoned: ({ resume }) => [...seats.values()].every(({ isUnloaded, token }) => isUnloaded && token !== resume),
    get isEmpty(): boolean {
      return seats.size === 0;
    },
  };
}
