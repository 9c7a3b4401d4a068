import { describe, expect, it } from 'vitest';
import { character, createRemotes, projectile, straightLine } from '../src/index.js';
import { line } from './support/motions.js';
import { between, draw, errors, mean, most, play, stream, xs } from './support/play.js';

/** A wall at x = 30, which gives back that share of the speed. */
const wall = (bounce) => (_from, to, velocity) => {
  if (to.x <= 30) return;
  to.x = 30 - bounce * (to.x - 30);
  velocity.x *= -bounce;
};
const link = { to: 5000, delay: 200, interval: 50 };

describe.each([
  ['the default predictor', {}],
  ['a projectile', projectile({ gravity: [0, 0, 0] })],
  ['a straight line', { predictor: straightLine() }],
])('with `collide`, %s', (_, options) => {
  it('foresees a bounce', () => {
    const ball = (time) => [30 - Math.abs(30.2 - time / 100 - 0.2 + 0.25), 0, time / 200];
    const worst = (collide) =>
      most(errors(between(draw({ ...options, collide }, stream(ball, link), { to: 3220 }), 2000), ball));
    expect(worst(wall(1))).toBeLessThan(0.3);
    expect(worst(undefined)).toBeGreaterThan(3);
  });

  it('changes nothing where there is no wall', () => {
    const frames = (collide) => xs(draw({ ...options, collide }, stream(line, link), { to: 2500 }));
    expect(frames(wall(1))).toEqual(frames(undefined));
  });
});

describe('`collide`', () => {
  it('slides a character along a wall', () => {
    const runner = (time) => [Math.min(30, time / 100), 0, time / 200];
    const frames = between(draw({ ...character(), collide: wall(0) }, stream(runner, link), { to: 5000 }), 2000);
    expect(most(xs(frames))).toBeLessThan(30.1);
    expect(mean(errors(frames, runner))).toBeLessThan(0.05);
  });

  it('bounces a ball off a floor that it has rested on', () => {
    /** Rests for 2 s, and then bounces for ever, each 1.01 s. */
    const ball = (time) => {
      const t = (Math.max(0, time - 2005) % 1010) / 1000;
      return [0, 5.05 * t - 5 * t * t, 0];
    };
    const floor = (_from, to, velocity) => {
      if (to.y < 0) [to.y, velocity.y] = [-to.y, -velocity.y];
    };
    const worst = (collide) =>
      most(
        errors(
          between(draw({ ...projectile({ gravity: [0, -10, 0] }), collide }, stream(ball, link), { to: 5000 }), 2900),
          ball,
        ),
      );
    expect(worst(floor)).toBeLessThan(0.15);
    expect(worst(undefined)).toBeGreaterThan(0.8);
  });

  it('does not make a bouncy ball hop as it rolls', () => {
    const remotes = createRemotes({
      ...projectile(),
      collide(from, to, velocity) {
        if (to.y < 0) [to.y, velocity.y] = [-0.8 * to.y, -0.8 * velocity.y];
        wall(1)(from, to, velocity);
      },
    });
    remotes.receive('ball', { time: 0, position: [25, 0], velocity: [10, 0], acceleration: [0, -10] }, 0);
    for (let time = 0; time <= 1000; time += 20) {
      remotes.update(time);
      expect(remotes.pose('ball').position.y).toBeCloseTo(0, 9);
    }
    expect(remotes.pose('ball').position.x).toBeCloseTo(25, 1);
  });

  describe('with a curve that dips into the floor as it swings upwards', () => {
    const curve = (t) => 0.2 * (1 - Math.cos(20 * t) - Math.sin(20 * t));
    function heightAfterASecond(bounce) {
      function sample(time, { position, velocity }) {
        const t = time / 1000;
        Object.assign(position, { x: t, y: curve(t), z: 0 });
        Object.assign(velocity, { x: 1, y: 4 * (Math.sin(20 * t) - Math.cos(20 * t)), z: 0 });
      }
      const remotes = createRemotes({
        predictor: { name: 'curve', createTracker: () => ({ horizon: 5000, observe() {}, sample }) },
        collide(_from, to, velocity) {
          if (to.y < 0) [to.y, velocity.y] = [0, Math.max(velocity.y, -bounce * velocity.y)];
        },
      });
      remotes.receive('ann', { time: 0, position: [0, 0] }, 0);
      remotes.update(1100);
      return remotes.pose('ann').position.y;
    }

    it('goes back to the curve', () => expect(heightAfterASecond(0)).toBeCloseTo(curve(1.1), 1));

    it('does not take its first acceleration for gravity after a bounce', () => {
      expect(heightAfterASecond(0.5)).toBeLessThan(2);
    });
  });

  it('is given short steps that join up, and the id', () => {
    const calls = [];
    const remotes = createRemotes({
      predictor: straightLine(),
      collide: (from, to, _velocity, id) => calls.push([from.x, to.x, id]),
    });
    remotes.receive(7, { time: 0, position: [0, 0], velocity: [60, 0] }, 45);
    expect(calls.slice(0, 3)).toEqual([0, 1, 2].map((x) => [expect.closeTo(x), expect.closeTo(x + 1), '7']));
  });

  it('is given positions within a wrapping world', () => {
    const wrapped = (time) => [(time / 100) % 20, 0, 0];
    const froms = [];
    draw(
      { wrap: { x: [0, 20] }, collide: (from) => froms.push(from.x) },
      stream(wrapped, { ...link, fields: () => ({ velocity: [10, 0] }) }),
      { to: 5000 },
    );
    expect(most(froms)).toBeLessThan(20);
  });

  it("leaves a rider's forecast alone", () => {
    const remotes = createRemotes({ collide: wall(0) });
    const packets = [
      ...stream(() => [-100, 0, 0], { ...link, id: 'ship' }),
      ...stream(line, { ...link, fields: () => ({ parent: 'ship' }) }),
    ];
    expect(play(remotes, packets, { to: 5000 }).at(-1).x).toBeCloseTo(-50, 1);
  });
});
