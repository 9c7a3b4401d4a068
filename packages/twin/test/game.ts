/** A game in one dimension: a player pushes a bead towards a goal, and scores for each tick spent near it. */
export const push = ({ x, v }, goal) => Math.max(-1, Math.min(1, 0.05 * (goal - x) - 0.3 * v));

const move = ({ x, v }, force) => ({ x: x + v + 0.1 * force, v: v + 0.1 * force });
const score = (points, { x }, goal) => points + Number(Math.abs(x - goal) < 1);

export function step(state, force, goal) {
  const body = move(state, force);
  return { ...body, force, points: score(state.points, body, goal) };
}

export const bare = {
  demultiplex: ({ force, x, v, points }) => ({ behaviour: force, physics: { x, v }, rules: points }),
  multiplex: ({ behaviour, physics, rules }) => ({ ...physics, force: behaviour, points: rules }),
};

export const exact = {
  ...bare,
  physics: { predict: ({ next }) => move(next.physics, next.behaviour) },
  rules: { predict: ({ next, world }) => score(next.rules, next.physics, world) },
};

export const perfect = { ...exact, behaviour: { predict: ({ next, world }) => push(next.physics, world) } };

export function play(goal, ticks = 80) {
  const states = [{ x: 0, v: 0, force: 0, points: 0 }];
  while (states.length < ticks) states.push(step(states.at(-1), push(states.at(-1), goal), goal));
  return states;
}

export const encoding = {
  name: 'bead 1',
  window: [2, 0],
  frameSize: 1,
  contextSize: 1,
  outputs: 1,
  frame: (ticksAgo, { past }) => [past(ticksAgo).physics.v],
  context: ({ next, world }) => [world - next.physics.x],
  decode: (outputs) => outputs[0],
};
