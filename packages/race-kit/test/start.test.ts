import { describe, expect, it } from 'vitest';
import { botRoutes, getTrack, standingStart } from '../src/index.js';
import { gapBetween } from '../src/math.js';
import { createWorld } from './world.js';

/** Set up as the demos are. */
function joinPrepared(world, options) {
  const player = world.join(options);
  player.client.on('track', (track) => player.remotes.routes.load(botRoutes(track)));
  player.remotes.configure({ predictor: standingStart(player.client) });
  return player;
}

/** The mean error between two times, in seconds from the start. */
function meanError({ client: { errors, race } }, key, from, to) {
  const steps = errors.recent.filter(
    ({ time }) => time >= race.startsAt + from * 1000 && time < race.startsAt + to * 1000,
  );
  const sum = (term) => steps.reduce((total, step) => total + term(step), 0);
  return sum((step) => step[key] * step.samples) / sum((step) => step.samples);
}

describe('at a 3 s round trip', () => {
  const link = { roundTrip: 3000 };

  it('the start is drawn far better than by a straight line, or by a predictor that is not told of it', () => {
    const world = createWorld('track=orchard&contact=1&countdown=10');
    const [plain, prepared] = [world.join({ link }), joinPrepared(world, { link })];
    world.run(24);
    const errorsOver = (from, to) => ({
      straightLine: meanError(plain, 'straightLine', from, to),
      plain: meanError(plain, 'drawn', from, to),
      prepared: meanError(prepared, 'drawn', from, to),
    });
    const [launch, bends] = [errorsOver(0, 4), errorsOver(4, 12)];
    console.table({ 'First 4 s': launch, 'Next 8 s': bends });
    expect(launch.prepared).toBeLessThan(launch.straightLine / 5);
    expect(launch.prepared).toBeLessThan(launch.plain / 5);
  });

  it('no car jumps the lights, and one whose throttle is up is left on the grid', () => {
    const world = createWorld('track=kart&bots=1&countdown=10');
    const [idle, { client }] = [world.join({ autopilot: false }), joinPrepared(world, { link })];
    const runTo = (ms) => world.runUntil(() => client.race && client.drawTime >= client.race.startsAt + ms);
    runTo(-1000);
    const grid = new Map(client.drawn);
    const moved = (id) => gapBetween(client.drawn.get(id), grid.get(id));
    runTo(-100);
    expect(moved('bot-1')).toBeLessThan(0.1);
    runTo(2000);
    expect(moved('bot-1')).toBeGreaterThan(15);
    expect(moved(idle.client.car.id)).toBeLessThan(0.1);
  });
});

it('gives routes in the game’s own units and axes', () => {
  const track = getTrack('kart');
  const [time, x, , z, vx, , vz] = botRoutes(track).trails[0][50];
  const inPixels = botRoutes(track, ({ x, z }) => ({ x: 16 * x, y: 16 * z, z: 0 }));
  expect(inPixels.trails[0][50]).toEqual([time, 16 * x, 16 * z, 0, 16 * vx, 16 * vz, 0]);
});
