import { expect, it } from 'vitest';
import { createWorld } from './world.js';

it.each([16, 160, 400])('measures the round trip that was set, at %i ms a frame', (frameTime) => {
  const world = createWorld('bots=0');
  const player = Object.assign(world.join({ link: { roundTrip: 1000 } }), { hidden: true });
  for (let time = 0; time < 10_000; time += frameTime) {
    player.client.update(player.controls);
    world.run(frameTime / 1000);
  }
  expect(Math.abs(player.client.stats.roundTrip - 1000)).toBeLessThan(5);
});
