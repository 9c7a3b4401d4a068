import { createPredictedWorld, createRemotes } from '../../src/index.js';

export const TICK = 20;
const SECONDS = TICK / 1000;
const SHOT_TICKS = 30;

export const disc = (x, z = 0, vx = 0) => ({ position: [x, 0, z], velocity: [vx, 0, 0] });
export const KICK = { start: { me: disc(0, 0, 5), ball: disc(6) } };
/** Something that the client cannot know of moves a body, once. */
export const nudge = (id, at, change) => (table, tick) =>
  tick === at && table.edit((bodies) => change(bodies[id], bodies));

/**
 * A small physics for tests. Discs 1 m wide slide along x, and swap velocities when they meet. An input
 * `{ push, spin, fire }` accelerates or turns its disc, or fires a shot that lasts `life` ticks.
 */
export function createTable(start = {}) {
  let bodies = structuredClone(start);
  const table = {
    steps: 0,
    save: () => structuredClone(bodies),
    restore(saved) {
      bodies = structuredClone(saved);
    },
    edit: (change) => change(bodies),
    step(inputs, tick, emit) {
      table.steps++;
      for (const [id, { push = 0, spin = 0, fire, life = SHOT_TICKS }] of Object.entries(inputs)) {
        const body = bodies[id];
        body.velocity[0] += push * SECONDS;
        if (spin) body.rotation = (body.rotation ?? 0) + spin * SECONDS;
        if (fire) bodies[`shot ${tick}`] = { ...disc(body.position[0], 3, 40), data: { until: tick + life } };
      }
      for (const [id, body] of Object.entries(bodies)) {
        body.position[0] += body.velocity[0] * SECONDS;
        if (body.data?.until <= tick) delete bodies[id];
      }
      const all = Object.entries(bodies).sort(([, a], [, b]) => a.position[0] - b.position[0]);
      for (const [i, [id, a]] of all.entries()) {
        for (const [otherId, b] of all.slice(i + 1)) {
          const touch = a.position[2] === b.position[2] && b.position[0] - a.position[0] < 1;
          if (!touch || a.velocity[0] <= b.velocity[0]) continue;
          [a.velocity[0], b.velocity[0]] = [b.velocity[0], a.velocity[0]];
          emit(`${id} hits ${otherId}`);
        }
      }
    },
  };
  return table;
}

/** A predicted world for the player 'me', on a table of its own. */
export function createTableWorld(options) {
  const physics = createTable();
  const { save, restore, step } = physics;
  const world = createPredictedWorld({ playerId: 'me', tickLength: TICK, save, restore, step, ...options });
  return { physics, world };
}

/**
 * Plays a client against a server, whose states come each 3 ticks and `lag` ticks behind the client's. The player is
 * 'me'. `server(table, tick, inputs)` may meddle before a step, and `send(state)` changes or, with undefined, loses a state.
 */
export function playTable({
  start,
  ticks = 150,
  lag = 8,
  input = () => ({}),
  server,
  send = (state) => state,
  ...options
}) {
  const truth = createTable(start);
  const log = {
    spawns: [],
    despawns: [],
    effects: [],
    denied: [],
    divergences: [],
    steps: [],
    frames: [],
    truths: [],
    simulated: [],
  };
  const remotes = createRemotes({ onSpawn: (id) => log.spawns.push(id), onDespawn: (id) => log.despawns.push(id) });
  const { physics, world } = createTableWorld({
    remotes,
    state: { tick: 0, bodies: truth.save() },
    onEffect: (effect) => log.effects.push(effect),
    onEffectDenied: (effect) => log.denied.push(effect),
    onDivergence: (divergence) => log.divergences.push(divergence),
    ...options,
  });
  const [states, effects] = [[], []];
  for (let tick = 1; tick <= ticks; tick++) {
    const inputs = { me: input(tick) };
    server?.(truth, tick, inputs);
    truth.step(inputs, tick, (key) => effects.push({ key, tick }));
    log.truths[tick] = truth.save();
    const { me, ...others } = inputs;
    const relayed = Object.fromEntries(Object.entries(others).map(([id, each]) => [id, [each]]));
    if (tick % 3 === 0) states[tick] = { tick, bodies: truth.save(), inputs: relayed, effects: [...effects] };

    const due = states[tick - lag] && send(states[tick - lag]);
    if (due) world.reconcile(due, (tick - 1) * TICK);
    const before = physics.steps;
    world.advance(input(tick));
    remotes.update(tick * TICK);
    log.steps[tick] = physics.steps - before;
    log.simulated[tick] = world.simulated();
    log.frames[tick] = Object.fromEntries(
      remotes.ids().map((id) => [id, { x: remotes.pose(id).position.x, angle: remotes.pose(id).angle }]),
    );
  }
  const drawn = (id) => log.frames.flatMap((frame, tick) => (frame[id] ? { ...frame[id], tick } : []));
  const errors = (id, from = 0) =>
    drawn(id).flatMap(({ x, tick }) => (tick >= from ? Math.abs(x - log.truths[tick][id].position[0]) : []));
  return { ...log, world, remotes, drawn, errors, replays: log.steps.filter((steps) => steps > 1).length };
}
