import type { Action, Point } from '@ghostline/power';
import { createDice, type Moment, type Scenario, TICK } from '../scenario.js';
import { type Body, gap, nearestTo, turn, walk } from './body.js';

export const WORLD = { size: 4000, range: 250, topSpeed: 100, players: 40 };
const PLACES = 10;
const PASTIMES: Action[] = ['idle', 'menu', 'chat', 'item', 'npc'];
const DEALINGS: Action[] = ['attacking', 'trading', 'avatar'];
const INPUTS_A_SECOND: Partial<Record<Action, number>> = { idle: 0, chat: 4, attacking: 6 };
/** Played and thrown away, in ms, so that the measurement does not begin with everyone at a place. */
const WARM_UP = 60_000;

interface Player extends Body {
  id: number;
  place: Point;
  spot: Point;
  speed: number;
  /** Set on arrival. */
  leavesAt?: number;
  pastime: Action;
  dealing?: { partner: Player; action: Action; from?: number; length: number };
}

/** The open world of docs/figures/power.md. */
export function openWorld(seed: number, seconds: number, count = WORLD.players): Scenario {
  const dice = createDice(seed);
  const anywhere = (): number => dice.between(200, WORLD.size - 200);
  const places = Array.from({ length: PLACES }, () => ({ x: anywhere(), y: anywhere() }));

  function spotAt({ x, y }: Point): Point {
    const [angle, radius] = [dice.between(0, 2 * Math.PI), 150 * Math.sqrt(dice.between(0, 1))];
    return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
  }

  const players = Array.from({ length: count }, (_, id): Player => {
    const place = dice.pick(places);
    const spot = spotAt(place);
    return { id, ...spot, vx: 0, vy: 0, facing: dice.between(0, 2 * Math.PI), place, spot, speed: 50, pastime: 'idle' };
  });

  function roam(player: Player, now: number): Action {
    if (player.leavesAt !== undefined && now >= player.leavesAt) {
      player.place = dice.pick(places.filter((place) => place !== player.place));
      player.spot = spotAt(player.place);
      player.speed = dice.between(0.5, 1) * WORLD.topSpeed;
      player.leavesAt = undefined;
    }
    if (!walk(player, player.spot, player.speed)) return 'moving';
    player.leavesAt ??= now + dice.between(10_000, 40_000);
    if (dice.happens(1 / 10)) player.spot = spotAt(player.place);
    if (dice.happens(1 / 5)) player.pastime = dice.pick(PASTIMES);
    return player.pastime;
  }

  function play(player: Player, now: number): Action {
    Object.assign(player, { vx: 0, vy: 0 });
    if (!player.dealing && dice.happens(1 / 15)) {
      const others = players.filter((other) => other !== player && gap(player, other) <= WORLD.range);
      const partner = nearestTo(player, others);
      if (partner) player.dealing = { partner, action: dice.pick(DEALINGS), length: dice.between(2000, 8000) };
    }
    const { dealing } = player;
    if (!dealing) {
      const caller = players.find((other) => other.dealing?.partner === player && other.dealing.from !== undefined);
      if (!caller?.dealing || now < (caller.dealing.from ?? now) + 300) return roam(player, now);
      turn(player, caller);
      return caller.dealing.action;
    }
    if (turn(player, dealing.partner) <= Math.PI / 3) dealing.from ??= now;
    const isOver = now >= (dealing.from ?? now) + dealing.length || gap(player, dealing.partner) > WORLD.range;
    if (isOver) player.dealing = undefined;
    return dealing.from === undefined ? 'moving' : dealing.action;
  }

  const ticks: Moment[][] = [];
  for (let now = -WARM_UP; now < seconds * 1000; now += TICK) {
    const actions = players.map((player) => play(player, now));
    const targets = players.map(({ dealing }) => (dealing?.from === undefined ? undefined : dealing.partner.id));
    const moments = players.map(({ id, x, y, vx, vy, facing, dealing }): Moment => {
      const [target, action] = [targets[id], actions[id]];
      const [begins, important] = [dealing?.from === now, target !== undefined || targets.includes(id)];
      const inputs = dice.happens(INPUTS_A_SECOND[action] ?? 1) ? 1 : 0;
      return { id, x, y, vx, vy, facing, target, begins, important, action, inputs, holdsControl: action === 'moving' };
    });
    if (now >= 0) ticks.push(moments);
  }
  const { range, topSpeed } = WORLD;
  return { name: `Open world, ${count} players`, options: { genre: 'role-playing', range, topSpeed }, ticks };
}
