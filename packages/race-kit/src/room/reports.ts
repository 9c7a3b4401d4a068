import type { CarState, StateMessage, TruthSample, TwinState } from '../protocol/messages.js';
import { lapOf } from '../sim/racer.js';
import type { Entrant } from './entrant.js';
import { PlayerCar } from './player-car.js';
import type { Race } from './race.js';
import { restartTickOf } from './schedule.js';

const round = (value: number): number => Math.round(value * 1000) / 1000;

function describeDriving({ controls, racer }: Entrant): CarState['driving'] {
  const { steer, throttle, brake } = controls;
  return { steer: round(steer), throttle: round(throttle), brake: round(brake), offTrack: racer.offTrack };
}

/** Its first lap began after the race had ended. */
const isWaiting = ({ racer }: Entrant, { rules }: Race): boolean =>
  rules.endTick !== null && racer.lapsDone === 0 && racer.lapStart >= rules.endTick;

function revvingSlots({ tick, rules, entrants }: Race): number[] | undefined {
  if (tick > rules.startTick) return undefined;
  return entrants.filter(({ bot, controls }) => bot || controls.throttle > 0).map(({ slot }) => slot);
}

export function describeCar(entrant: Entrant, race: Race, connected: boolean, showsTwin: boolean): CarState {
  const { id, name, colour, bot } = entrant;
  const twinDriver = entrant instanceof PlayerCar ? entrant.twinDriver : undefined;
  const isQuiet = entrant instanceof PlayerCar && race.tick <= entrant.quietUntil;
  const shown = isQuiet || !showsTwin ? undefined : twinDriver?.show(entrant, race.tick, race.rules);
  // Only the motion may be predicted: laps and times are the real car's.
  const { tick, racer } = shown ? { tick: race.tick, racer: shown.racer } : entrant;
  const { lastLap, bestLap, finishTick } = entrant.racer;
  return {
    id,
    name,
    colour,
    bot,
    connected,
    tick,
    lastLap,
    bestLap,
    finishTick,
    twin: shown?.twin ?? false,
    lastOutage: twinDriver?.lastOutage ?? null,
    seeThrough: entrant.seeThrough,
    driving: race.contact && !entrant.seeThrough ? describeDriving(entrant) : undefined,
    lap: lapOf(entrant.racer, race.rules),
    waiting: isWaiting(entrant, race) || undefined,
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

/**
 * Returns a function that writes a player's state message. It holds the whole race, so that any one makes up for all
 * that were lost. Writing JSON is the dearest thing a room does, so the part that all players share is written once.
 */
export function stateWriter(race: Race, cars: CarState[]): (car: PlayerCar) => string {
  const { track, laps, startTick, endTick } = race.rules;
  const shared: Omit<StateMessage, 'own'> = {
    type: 'state',
    tick: race.tick,
    race: {
      number: race.number,
      track: track.id,
      laps,
      startTick,
      endTick,
      restartTick: restartTickOf(race.rules),
      contact: race.contact && true,
      revving: revvingSlots(race),
    },
    cars,
  };
  const opening = JSON.stringify(shared).slice(0, -1);
  return ({ tick, inputs, racer }) =>
    `${opening},"own":${JSON.stringify({ tick, received: inputs.ack, racer } satisfies StateMessage['own'])}}`;
}

/** A car's real path after the tick `since`, as JSON, and the tick at which it ends. */
interface Path {
  since: number;
  until: number;
  text: string;
}

function describePath({ id, truth }: Entrant, since: number): Path {
  let first = truth.length;
  while (first > 0 && truth[first - 1].tick > since) first--;
  const samples = truth.slice(first).map(
    ({ tick, x, z, heading, lap, resets }): TruthSample => ({
      tick,
      x: round(x),
      z: round(z),
      heading: round(heading),
      lap,
      resets,
    }),
  );
  return { since, until: samples.at(-1)?.tick ?? since, text: JSON.stringify({ id, samples }) };
}

function describeTwin({ tick, x, z, heading, vx, vz, spin, steer }: CarState): TwinState {
  return { tick, x, z, heading, vx, vz, spin, steer };
}

/**
 * Returns a function that writes a player's truth message: the other cars' real paths since the ticks in `told`, which
 * it moves on, and the player's own twin. Most players were told the same last time, and share the text.
 */
export function truthWriter(
  { entrants }: Race,
  cars: readonly CarState[],
): (viewer: PlayerCar, told: WeakMap<Entrant, number>) => string {
  const paths: Path[] = [];
  return (viewer, told) => {
    const texts: string[] = [];
    for (const [i, entrant] of entrants.entries()) {
      if (entrant === viewer) continue;
      const since = told.get(entrant) ?? -1;
      if (paths[i]?.since !== since) paths[i] = describePath(entrant, since);
      told.set(entrant, paths[i].until);
      texts.push(paths[i].text);
    }
    const driven = cars.find(({ id, twin }) => twin && id === viewer.id);
    const twin = driven ? `,"twin":${JSON.stringify(describeTwin(driven))}` : '';
    return `{"type":"truth","cars":[${texts.join()}]${twin}}`;
  };
}
