import type { CarState, StateMessage } from '../protocol/messages.js';
import type { Rules } from '../sim/racer.js';
import { inMs, TICK_MS } from '../sim/ticks.js';
import { getTrack } from '../track/track.js';
import type { CarInfo, RaceView, Standing } from './types.js';

export const infoOf = ({ id, name, colour, bot }: CarState): CarInfo => ({ id, name, colour, bot });

export function rulesOf({ race: { track, laps, startTick, endTick } }: StateMessage): Rules {
  return { track: getTrack(track), laps, startTick, endTick };
}

function standingOf(car: CarState, startTick: number): Standing {
  return {
    ...infoOf(car),
    lap: car.lap,
    waiting: car.waiting,
    lastLap: inMs(car.lastLap),
    bestLap: inMs(car.bestLap),
    finishTime: car.finishTick === null ? null : (car.finishTick - startTick) * TICK_MS,
    connected: car.connected,
    twin: car.twin,
    seeThrough: car.seeThrough,
    lastOutage: car.lastOutage && { duration: car.lastOutage.ticks * TICK_MS, miss: car.lastOutage.miss },
  };
}

/** The countdown follows the draw time, as the car does. The results wait for the server's word. */
export function viewRace({ tick, race, cars }: StateMessage, drawTime: number): RaceView {
  const startsAt = race.startTick * TICK_MS;
  const isOver = race.endTick !== null && tick >= race.endTick;
  const running = drawTime < startsAt ? 'countdown' : 'racing';
  return {
    number: race.number,
    track: getTrack(race.track),
    laps: race.laps,
    phase: isOver ? 'results' : running,
    startsAt,
    revving: race.revving,
    restartsAt: isOver ? inMs(race.restartTick) : null,
    standings: cars.map((car) => standingOf(car, race.startTick)),
  };
}
