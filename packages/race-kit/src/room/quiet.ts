import {
  createResourceManager,
  createServerGate,
  type Entity,
  type ResourceManagerOptions,
  type ServerGate,
} from '@ghostline/power';
import { SNAPSHOT_TICKS } from '../protocol/limits.js';
import type { ClientMessage, ServerMessage } from '../protocol/messages.js';
import { TICK_MS } from '../sim/ticks.js';
import type { Entrant } from './entrant.js';
import type { PlayerCar } from './player-car.js';
import type { Race } from './race.js';
import { restartTickOf } from './schedule.js';

/** In metres and seconds. No wall hides a car here, so there is no map. A window must span two states to save one. */
export const QUIET_RULES: ResourceManagerOptions = { genre: 'racing', range: 60, topSpeed: 50, shortest: 200 };

/** One connection's way out. */
export interface Channel {
  readonly gate: ServerGate<ServerMessage>;
  /** As the client last reported it, in ms. It draws the other cars that far ahead of what it has heard. */
  roundTrip: number;
}

export const openChannel = (send: (message: ServerMessage) => void): Channel => ({
  gate: createServerGate({ send, signal: (grant) => send({ type: 'quiet', grant }) }),
  roundTrip: 0,
});

export function takeSignal(channel: Channel, message: Extract<ClientMessage, { type: 'quiet' }>, now: number): void {
  if (channel.gate.receive(message.signal, now)) channel.roundTrip = message.roundTrip;
}

/** The ms for which a car is out of the race: before the start, and from its finish to the next countdown. */
function absenceOf({ racer }: Entrant, { tick, rules }: Race): number {
  const isOver = racer.finishTick !== null || tick > (rules.endTick ?? tick);
  const until = isOver ? (restartTickOf(rules) ?? Number.POSITIVE_INFINITY) : rules.startTick;
  return Math.max(0, until - tick) * TICK_MS;
}

/** Returns a function that answers the players who have asked for a window. Call it after each state is sent. */
export function createQuietWindows(
  race: Race,
): (channels: readonly (readonly [PlayerCar, Channel])[], now: number) => void {
  const manager = createResourceManager(QUIET_RULES);
  return (channels, now) => {
    const asking = channels.filter(([, { gate }]) => gate.request);
    if (asking.length === 0) return;
    const entities = race.entrants.map((entrant): Entity => {
      const { x, z, vx, vz } = entrant.racer;
      const [age, absentFor] = [(race.tick - entrant.tick) * TICK_MS, absenceOf(entrant, race)];
      const latency = asking.find(([car]) => car === entrant)?.[1].roundTrip;
      return { id: entrant.id, x, y: z, vx, vy: vz, age, absentFor, latency };
    });
    manager.update(entities, now);
    for (const [car, { gate, roundTrip }] of asking) {
      const { duration } = manager.decide(car.id, gate.request?.calm);
      if (!gate.grant(duration, now)) continue;
      car.quietUntil = race.tick + Math.ceil((duration + roundTrip) / TICK_MS) + SNAPSHOT_TICKS;
    }
  };
}
