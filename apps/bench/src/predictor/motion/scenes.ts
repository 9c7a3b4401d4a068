// Random games of every kind, each with its own physics, players and way of reporting. The shipped weights are trained
// on these and on nothing else.
import type { Course } from '@ghostline/core';
import type { Run } from '@ghostline/lab';
import { ball } from './ball.js';
import type { Simulation } from './body.js';
import { car, carGame } from './car.js';
import { flyer, scripted } from './flyer.js';
import { kart, kartGame } from './kart.js';
import { platformer, platformGame } from './platformer.js';
import { Random } from './random.js';
import { randomReporting, record } from './recording.js';
import { rover } from './rover.js';
import { shooter, shooterGame } from './shooter.js';
import type { Track } from './track.js';
import { walker } from './walker.js';

export interface Scene {
  runs: Run[];
  /** Whether its positions and times are exact. */
  isClean: boolean;
  course?: Course;
  /** About how long a lap takes, in ms. */
  lap?: number;
}

/** The ticks between samples, as games of each kind tend to have them. */
const [EVERY_TICK, MIXED, COARSE, SPARSE] = [[1], [1, 1, 2], [1, 1, 2, 4, 4], [1, 2, 4, 4, 5, 5]];

function play(random: Random, players: Simulation[], seconds: number, ticks: number[], stagger = 0): Scene {
  const reporting = randomReporting(random, ticks);
  const runs = players.map((player, i) => ({
    name: `${i}`,
    samples: record(player, i * stagger, seconds, reporting, random),
  }));
  return { runs, isClean: reporting.timeNoise === 0 && reporting.shake === 0 };
}

/** One driver for a few laps, or a few drivers of different paces for fewer. */
function race<Game extends { track: Track }>(
  random: Random,
  game: Game,
  driver: (random: Random, game: Game, pace: number) => Simulation,
  ticks: number[],
): Scene {
  const lap = game.track.centre.points.length / 15;
  const count = random.chance(0.7) ? 1 : 3;
  const drivers = Array.from({ length: count }, (_, i) =>
    driver(random, game, i === 0 ? 1 : Math.exp(0.1 * random.normal())),
  );
  const seconds = lap * (count > 1 ? random.between(1, 1.7) : random.pick([2.5, 3, 3, 4, 6]));
  return { ...play(random, drivers, seconds, ticks, random.spread(1, 12)), course: game.track.course, lap: 1000 * lap };
}

function match<Game>(
  random: Random,
  game: Game,
  player: (random: Random, game: Game) => Simulation,
  ticks: number[],
): Scene {
  return play(random, [player(random, game), player(random, game)], 30, ticks);
}

const alone =
  (mover: (random: Random) => Simulation, ticks: number[]) =>
  (random: Random): Scene =>
    play(random, [mover(random)], 45, ticks);

const SCENES = {
  car: (random: Random): Scene => race(random, carGame(random), car, MIXED),
  kart: (random: Random): Scene => race(random, kartGame(random), kart, SPARSE),
  rover: alone(rover, COARSE),
  ball: alone(ball, MIXED),
  shooter: (random: Random): Scene => match(random, shooterGame(random), shooter, MIXED),
  platformer: (random: Random): Scene => match(random, platformGame(random), platformer, EVERY_TICK),
  walker: alone(walker, EVERY_TICK),
  flyer: alone(flyer, MIXED),
  scripted: alone(scripted, EVERY_TICK),
};

export type Kind = keyof typeof SCENES;

/** Training draws its seeds from 0 up. Tests and checks use negative ones, so training has never seen their scenes. */
export const simulate = (kind: Kind, seed: number): Scene => SCENES[kind](new Random(seed));
