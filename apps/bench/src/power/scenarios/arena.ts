import { createAreaMap, type Point } from '@ghostline/power';
import { createDice, type Moment, type Scenario, TICK } from '../scenario.js';
import { type Body, gap, nearestTo, turn, walk } from './body.js';
import { buildRooms } from './rooms.js';

const SPEED = 200;
/** Longer than the arena's diagonal: only walls limit sight. */
const RANGE = 2600;
const DEAD_FOR = 2000;

interface Player extends Body {
  id: number;
  /** The ms of fire that it can still take. */
  health: number;
  respawnsAt: number;
}

/** The indoor arena of docs/figures/power.md. */
export function arena(seed: number, seconds: number, count = 5): Scenario {
  const dice = createDice(seed);
  const { centres, layout, waypoint, sees } = buildRooms(dice);
  const players = Array.from(
    { length: count },
    (_, id): Player => ({ id, x: 0, y: 0, vx: 0, vy: 0, facing: 0, health: 0, respawnsAt: 0 }),
  );
  const rivalsOf = (player: Player): Player[] => players.filter((other) => other !== player && other.health > 0);

  function spawn(player: Player): void {
    const rivals = rivalsOf(player);
    const clearance = (point: Point): number => Math.min(RANGE, ...rivals.map((rival) => gap(point, rival)));
    const { x, y } = dice.pick([...centres].sort((a, b) => clearance(b) - clearance(a)).slice(0, centres.length / 2));
    Object.assign(player, { x: x + dice.between(-150, 150), y: y + dice.between(-150, 150) });
    Object.assign(player, { facing: dice.between(0, 2 * Math.PI), health: dice.between(1000, 4000) });
  }

  /** Returns whom it shoots at. */
  function play(player: Player, now: number): Player | undefined {
    Object.assign(player, { vx: 0, vy: 0 });
    if (now === player.respawnsAt) spawn(player);
    if (player.health <= 0) return undefined;
    const rivals = rivalsOf(player);
    const inSight = rivals.filter((rival) => sees(player, rival));
    const quarry = nearestTo(player, inSight.length > 0 ? inSight : rivals);
    if (!quarry) return undefined;
    if (inSight.length === 0) walk(player, waypoint(player, quarry), SPEED);
    if (inSight.length === 0 || turn(player, quarry) > 0.1) return undefined;
    quarry.health -= TICK;
    if (quarry.health <= 0) quarry.respawnsAt = now + DEAD_FOR;
    return quarry;
  }

  const ticks: Moment[][] = [];
  for (let now = 0; now < seconds * 1000; now += TICK) {
    const targets = players.map((player) => play(player, now)?.id);
    const moments = players.map((player): Moment => {
      const { id, x, y, vx, vy, facing, health, respawnsAt } = player;
      const isAlive = health > 0;
      const living = targets[id] === undefined ? 'moving' : 'attacking';
      return {
        ...{ id, x, y, vx, vy, facing, target: targets[id], spawned: now === respawnsAt },
        absentFor: isAlive ? 0 : respawnsAt - now,
        important: isAlive && rivalsOf(player).some((rival) => sees(player, rival)),
        action: isAlive ? living : 'dead',
        holdsControl: isAlive,
        inputs: isAlive && dice.happens(8) ? 1 : 0,
      };
    });
    ticks.push(moments);
  }
  const map = createAreaMap(layout);
  return { name: `Arena, ${count} players`, options: { genre: 'shooter', range: RANGE, topSpeed: SPEED, map }, ticks };
}
