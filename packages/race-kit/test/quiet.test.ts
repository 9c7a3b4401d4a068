import { expect, test, vi } from 'vitest';
import { createWorld } from './world.js';

function joinSaving(world, options) {
  const player = world.join(options);
  player.client.batterySaver.enabled = true;
  return player;
}

test.each([0, 300])(
  'a lone racer at a %i ms round trip goes silent both ways, with no correction or twin',
  (roundTrip) => {
    const world = createWorld('bots=0&countdown=1');
    const player = joinSaving(world, { link: { roundTrip } });
    world.run(3);
    const times = [];
    for (const name of ['send', 'fire']) {
      const real = player.socket[name].bind(player.socket);
      player.socket[name] = (...parts) => times.push(Date.now()) && real(...parts);
    }
    let wasTwin = false;
    world.run(8, () => {
      wasTwin ||= player.client.race.standings.some(({ twin, lastOutage }) => twin || lastOutage);
    });
    const silences = times.slice(1).filter((time, i) => time - times[i] > 600);
    expect(silences.length).toBeGreaterThanOrEqual(4);
    expect(player.client.car.speed).toBeGreaterThan(10);
    expect(player.worstCorrection).toBeLessThan(0.001);
    expect(wasTwin).toBe(false);
    expect(Math.abs(player.client.stats.roundTrip - roundTrip)).toBeLessThan(60);
    expect(player.client.batterySaver.savings.traffic).toBeGreaterThan(0.4);
  },
);

test('a racer in a pack gets no window', () => {
  const world = createWorld('bots=4&countdown=1');
  const { client } = joinSaving(world, {});
  world.run(5);
  expect(client.batterySaver.savings.recent.slice(-30)).toEqual(Array(30).fill(false));
});

test('a parked player sees live cars through windows, and the throttle ends one', () => {
  const world = createWorld('bots=2&countdown=1');
  const player = joinSaving(world, { autopilot: false });
  const { batterySaver } = player.client;
  world.run(2);
  world.run(3, () => expect(player.remotes.pose('bot-1').status).toBe('live'));
  expect(batterySaver.savings.modelledEnergy['forced-sleep']).toBeGreaterThan(0.4);
  world.runUntil(() => String(batterySaver.savings.recent.slice(-2)) === 'false,true');
  const send = vi.spyOn(player.socket, 'send');
  player.controls = { steer: 0, throttle: 1, brake: 0 };
  world.run(0.03);
  expect(send.mock.calls.join()).toContain('"wake"');
});
