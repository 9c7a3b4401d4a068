// @vitest-environment jsdom
import * as core from '@ghostline/core';
import { describe, expect, it } from 'vitest';
import { ENGINES, setUp } from './engines/index.js';

/** A car that laps a circle of radius 60 at 30 a second. */
function truthAt(time) {
  const [cos, sin] = [Math.cos(time / 2000), Math.sin(time / 2000)];
  return { time, position: { x: 60 * cos, y: 60 * sin, z: 0 }, velocity: { x: -30 * sin, y: 30 * cos, z: 0 } };
}

const gapAt = (time, [x, y]) => Math.hypot(x - truthAt(time).position.x, y - truthAt(time).position.y);
const circle = Array.from({ length: 120 }, (_, i) => truthAt((i * 4000 * Math.PI) / 120).position);
const course = core.createCourse(circle, { closed: true });
const CONVERGENCES = [core.linear(), core.cubicSpline(), core.velocityBlending(), core.exponential(), core.sigmoid()];

describe.each(ENGINES)('$name', (engine) => {
  describe.each([
    ['razor', core.razor()],
    ['deadReckoning', core.deadReckoning({ algorithm: 7 })],
  ])('%s', (_, predictor) => {
    it.each(CONVERGENCES)('with $name drives round a bend, a second ahead of its snapshots', async (convergence) => {
      const { ghosts, object, worldOf, frame, time } = await setUp(engine, { predictor, convergence, course });
      ghosts.bind('a', object);
      for (time.now = 1000; time.now < 6000; frame()) {
        if (time.now % 100 === 0) ghosts.receive('a', { ...truthAt(time.now - 1000), angularVelocity: 0.5 });
      }
      expect(gapAt(time.now, worldOf(object))).toBeLessThan(0.2);
      expect(Math.cos(worldOf(object)[2] - time.now / 2000 - Math.PI / 2)).toBeGreaterThan(Math.cos(0.2));
    });
  });

  it('follows a strategy sender on heartbeats alone, through the codec', async () => {
    const laps = Array.from({ length: 1500 }, (_, i) => truthAt(i * 20));
    const predictor = core.hybridStrategy({ strategies: core.buildStrategies([laps]) });
    const codec = core.createCodec();
    const sender = core.createSender({ predictor, codec, rule: core.errorThreshold({ distance: 0.5 }) });
    const { ghosts, object, worldOf, frame, time } = await setUp(engine, { predictor, heartbeat: 5000 });
    ghosts.bind('a', object);
    let packets = 0;
    while (time.now < 14_000) {
      const snapshot = sender.update(truthAt(time.now));
      if (snapshot && ghosts.receive('a', codec.decode(codec.encode(snapshot))) === 'accepted') packets++;
      frame();
      expect(gapAt(time.now, worldOf(object))).toBeLessThan(0.5);
    }
    expect(packets).toBe(3);
  });

  it.each([core.deltaCausality, core.bucketSync])('draws alike at any delay under %o', async (create) => {
    async function drawnAt(delay) {
      const playout = create();
      const drawTime = () => playout.shownTime(time.now);
      const options = { predictor: core.straightLine(), convergence: false, drawTime };
      const { ghosts, object, worldOf, frame, time } = await setUp(engine, options);
      ghosts.bind('a', object);
      for (; time.now < 2000; frame()) {
        const { now } = time;
        if (now >= delay && now % 100 === 0) playout.add({ ...truthAt(now - delay), sender: 'a' }, now);
        for (const message of playout.release(now)) ghosts.receive(message.sender, message);
      }
      expect(gapAt(drawTime(), worldOf(object))).toBeLessThan(0.3);
      return worldOf(object);
    }
    expect(await drawnAt(100)).toEqual(await drawnAt(0));
  });
});
