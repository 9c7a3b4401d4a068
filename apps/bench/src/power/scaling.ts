import { createResourceManager, type Entity } from '@ghostline/power';
import { createDice } from './scenario.js';
import { WORLD } from './scenarios/open-world.js';

const ROUNDS = 7;
/** Each round makes this many decisions, whatever the number of players. */
const DECISIONS = 30_000;

/** Returns a function that times a round, in CPU ms for one update and a decision for every player. */
function createTimer(count: number): () => number {
  const { range, topSpeed, players } = WORLD;
  const size = WORLD.size * Math.sqrt(count / players);
  const dice = createDice(1);
  const entities = Array.from({ length: count }, (_, id): Entity => {
    const [facing, speed] = [dice.between(0, 2 * Math.PI), dice.between(0, topSpeed)];
    const [x, y] = [dice.between(0, size), dice.between(0, size)];
    return { id, x, y, vx: speed * Math.cos(facing), vy: speed * Math.sin(facing), facing };
  });
  const manager = createResourceManager({ genre: 'role-playing', range, topSpeed });
  const passes = DECISIONS / count;
  let now = 0;
  return () => {
    const before = process.cpuUsage();
    for (let pass = 0; pass < passes; pass++) {
      // A second apart, so that every decision needs a full scan.
      now += 1000;
      manager.update(entities, now);
      for (const { id } of entities) manager.decide(id);
    }
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000 / passes;
  };
}

/** The median CPU ms to schedule 1,000 players and 10,000, at the open world's density. Their rounds alternate. */
export function measureScaling(): [small: number, large: number] {
  const timers = [createTimer(1000), createTimer(10_000)];
  const rounds = Array.from({ length: ROUNDS + 1 }, () => timers.map((time) => time())).slice(1);
  const median = (i: number): number => rounds.map((round) => round[i]).sort((a, b) => a - b)[ROUNDS >> 1];
  return [median(0), median(1)];
}
