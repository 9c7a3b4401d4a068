// @vitest-environment jsdom
import { describe, expect, it } from 'vitest';
import { ENGINES, near } from './engines/index.js';

describe.each(ENGINES)('ghosts that are only interpolated, in $name', (engine) => {
  async function setUp(options = {}) {
    const stage = await engine.createStage();
    const time = { now: 0 };
    const ghosts = stage.createInterpolatedGhosts({ clock: () => time.now, ...options });
    const object = stage.add();
    ghosts.bind('a', object);
    function playUntil(end) {
      for (; time.now <= end; time.now += 20) {
        const { now } = time;
        if (now % 100 === 0) ghosts.receive('a', { time: now, position: { x: now / 10, y: 40 }, rotation: now / 2000 });
        stage.frame();
      }
    }
    return { ghosts, playUntil, drawn: () => stage.worldOf(object) };
  }

  it('draw a bound object by their delay in the past', async () => {
    const { ghosts, playUntil, drawn } = await setUp({ delay: 150 });
    playUntil(2000);
    expect(drawn()).toEqual(near([185, 40, 0.925]));
    expect(ghosts.shownTime('a')).toBeCloseTo(1850);
  });

  it('take a new delay for one entity', async () => {
    const { ghosts, playUntil, drawn } = await setUp({ delay: 150 });
    ghosts.configure('a', { delay: 300 });
    playUntil(2000);
    expect(drawn()[0]).toBeCloseTo(170);
  });

  it('leave an object where it is once disposed', async () => {
    const { ghosts, playUntil, drawn } = await setUp();
    playUntil(1000);
    const before = drawn();
    ghosts.dispose();
    playUntil(2000);
    expect(before[0]).toBeGreaterThan(50);
    expect(drawn()).toEqual(before);
  });

  it('refuse a predictor by name', async () => {
    await expect(setUp({ predictor: false })).rejects.toThrow(/no option "predictor"/);
  });
});
