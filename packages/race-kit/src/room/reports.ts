import type { CarState, ServerMessage, StateMessage } from '../protocol/messages.js';
import { lapOf } from '../sim/racer.js';
import type { Entrant } from './entrant.js';
import { PlayerCar } from './player-car.js';
import type { Race } from './race.js';
import { restartTickOf } from './schedule.js';

const round = (value: number): number => Math.round(value * 1000) / 1000;

function describeCar(entrant: Entrant, race: Race, connected: boolean): CarState {
  const { id, name, colour, bot } = entrant;
  const standIn = entrant instanceof PlayerCar ? entrant.standIn : undefined;
  const isQuiet = entrant instanceof PlayerCar && race.tick <= entrant.quietUntil;
  const shown = isQuiet ? undefined : standIn?.show(entrant, race.tick, race.rules);
  // Only the motion may be predicted: laps and times are the real car's.
  const { tick, racer } = shown ? { tick: race.tick, racer: shown.racer } : entrant;
  const { lastLap, bestLap, finishTick } = entrant.racer;
  return {
    ...{ id, name, colour, bot, connected, tick, lastLap, bestLap, finishTick },
    twin: shown?.twin ?? false,
    lastOutage: standIn?.lastOutage ?? null,
    lap: lapOf(entrant.racer, race.rules),
    resets: racer.resets,
    x: round(racer.x),
    z: round(racer.z),
    heading: round(racer.heading),
    vx: round(racer.vx),
    vz: round(racer.vz),
    spin: round(racer.spin),
    steer: round(racer.steer),
  };
}

/** The whole race, so that any one message makes up for all that were lost. */
export function describeRace(race: Race, isConnected: (entrant: Entrant) => boolean): Omit<StateMessage, 'own'> {
  const { track, laps, startTick, endTick } = race.rules;
  return {
    type: 'state',
    tick: race.tick,
    race: { number: race.number, track: track.id, laps, startTick, endTick, restartTick: restartTickOf(race.rules) },
    cars: race.entrants.map((entrant) => describeCar(entrant, race, isConnected(entrant))),
  };
}

/** The other cars' real paths since the ticks in `told`, which it moves on. */
export function describeTruth(race: Race, viewer: PlayerCar, told: WeakMap<Entrant, number>): ServerMessage {
  const cars = race.entrants
    .filter((entrant) => entrant !== viewer)
    .map((entrant) => {
      const since = told.get(entrant) ?? -1;
      const fresh = entrant.truth.filter(({ tick }) => tick > since);
      told.set(entrant, fresh.at(-1)?.tick ?? since);
      const samples = fresh.map((at) => ({ ...at, x: round(at.x), z: round(at.z), heading: round(at.heading) }));
      return { id: entrant.id, samples };
    });
  return { type: 'truth', cars };
}
