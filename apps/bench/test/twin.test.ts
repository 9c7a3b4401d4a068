import { createCourse } from '@ghostline/core';
import { expect, it } from 'vitest';
import { splitLaps } from '../src/twin/laps.js';
import { alongArc, arc, constantVelocity, corePredictor, motionTwin } from '../src/twin/rivals.js';
import { atMostHalf, beatsAll, toMarkdown, toText } from '../src/twin/table.js';

const errors = (...at1s) => [[9], [9], at1s, [9]];
const at = (x, z) => ({ x, y: 0, z });
const course = createCourse([at(0, -100), at(0, 500), at(300, 200)], { closed: true });

it('misses a target just over half the baseline, and says so in the terminal only', () => {
  const targets = [1, 1.02].map((error) => atMostHalf('the baseline', 1, errors(error), errors(1, 3)));
  const section = { title: 'Laps', rows: [['a']], targets };
  expect(toText(section)).toMatch(/Met.*50\.0%\nMISSED.*51\.0%/);
  expect(toMarkdown(section)).not.toContain('%');
});

it('judges the twin against its best rival', () => {
  const rivals = { straight: errors(5), arc: errors(2), core: errors(3) };
  expect(beatsAll('The twin', errors(1.9), rivals).isMet).toBe(true);
  expect(beatsAll('The twin', errors(2.1), rivals)).toEqual({
    statement: expect.stringContaining('(arc): 105.0%'),
    isMet: false,
  });
});

it('carries the arc baseline on through a turn and a gain in speed', () => {
  const now = { position: at(0, 0), velocity: at(0, 20) };
  // 10 m/s² that dies away in 1 s adds 10 / e metres in that second.
  expect(alongArc(at(0, 19), now, 1).z).toBeCloseTo(20 + 10 / Math.E, 2);
  expect(alongArc(at(-1, 20), now, 1).x).toBeGreaterThan(3);
});

it.each(Object.entries({ constantVelocity, arc, corePredictor, motionTwin: motionTwin() }))(
  '%s predicts from the cut, and sees nothing after it',
  (_, rival) => {
    const states = Array.from({ length: 60 }, (_, tick) => ({ position: at(0, 2 * tick), velocity: at(0, 20) }));
    const [whole, cutOff] = [states, states.slice(0, 31)].map((states) =>
      rival({ tickRate: 10, world: course, states }, [30]),
    );
    expect(whole).toEqual(cutOff);
    expect(Math.abs(whole[0][2].z - 80)).toBeLessThan(1.5);
  },
);

it("keeps each set's last track out of the scores", () => {
  const samples = [0, 100].map((time) => ({ time, position: at(0, 0), velocity: at(0, 0) }));
  const setOf = (name, tracks) => ({ name, drives: tracks.map((track) => ({ name: track, track, samples, course })) });
  const { scored, validation } = splitLaps([setOf('one', ['c', 'a', 'b']), setOf('two', ['d', 'e'])]);
  expect([scored, validation].map((laps) => laps.map(({ race }) => race).join(''))).toEqual(['abd', 'ce']);
  expect(() => splitLaps([setOf('one', ['a', 'b', 'c'])])).toThrow('and has 2');
});
