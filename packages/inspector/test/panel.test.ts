// @vitest-environment jsdom
import { createInterpolator } from '@ghostline/core';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { inspect } from '../src/index.js';

const mounted = [];
beforeEach(() => vi.useFakeTimers());
afterEach(() => {
  for (const inspector of mounted.splice(0)) inspector.dispose();
  vi.useRealTimers();
});

const panels = () => document.querySelectorAll('ghostline-inspector');
const findAll = (selector) => [...panels()[0].shadowRoot.querySelectorAll(selector)];
const texts = (selector) => findAll(selector).flatMap((one) => (one.closest('[hidden]') ? [] : one.textContent));
const click = (text) =>
  findAll('button, label')
    .find((one) => one.textContent.startsWith(text))
    .click();

function mount(options = {}, remotes = createInterpolator({ delay: 200, onWarning() {} })) {
  const inspector = inspect(remotes, options);
  mounted.push(inspector);
  let now = 0;
  /** Sends each entity, whose speed is its place in the list, 10 snapshots a second. */
  function play(ms, ids) {
    for (const end = now + ms; now < end; now += 100) {
      for (const [i, id] of ids.entries())
        remotes.receive(id, { time: now, position: [(i * now) / 1000, 0] }, now + 40);
      remotes.update(now + 50);
    }
    vi.advanceTimersByTime(300);
  }
  return { inspector, remotes, play };
}

it('shows each entity’s figures', () => {
  const { play } = mount();
  expect(texts('.hud-note')[0]).toMatch(/No snapshot/);
  play(6000, ['parked', 'ann']);
  expect(texts('tbody:nth-of-type(1) :is(th, td)')).toEqual(['ann', '10 Hz', '0 ms', '50 ms', '0.20', '']);
  expect(texts('.count')).toEqual(['2 entities']);
});

it('keeps ids and warnings as text, and shows warnings from before it came', () => {
  const remotes = createInterpolator({ onWarning() {} });
  remotes.receive('<b>early</b>', {}, 0);
  const { play } = mount({}, remotes);
  const id = '<img src=x>';
  remotes.receive(id, { position: [0, 0], velocity: '<i>' }, 0);
  play(300, ['a', id]);
  expect(texts('tbody th')).toEqual([id, 'a']);
  expect(texts('.hud-problem')).toEqual([expect.stringContaining('<b>early</b>'), expect.stringContaining('"<i>"')]);
  expect([findAll('img, i, p b'), texts('.alarm')]).toEqual([[], ['2 warnings']]);
});

it('pages through hundreds of entities, and sorts them all', () => {
  const { play, remotes } = mount();
  const elements = findAll('*').length;
  play(1000, [...Array(305).keys()]);
  click('›');
  expect([texts('.pager span'), texts('tbody th')[0]]).toEqual([['11–20 of 305'], '10']);
  click('Error');
  expect(texts('tbody th').slice(0, 2)).toEqual(['304', '303']);
  expect(findAll('*')).toHaveLength(elements);
  click('›');
  remotes.clear();
  play(100, ['a']);
  expect(texts('tbody th')).toEqual(['a']);
});

it('adds a preset’s link, and says so while shut', () => {
  const { play, remotes } = mount({ open: false });
  click('Satellite');
  play(300, ['a']);
  expect([remotes.ids(), texts('.added'), texts('table')]).toEqual([[], ['+310 ms'], []]);
  click('Remove');
  expect([remotes.ids(), panels().length, vi.getTimerCount()]).toEqual([['a'], 0, 0]);
});

it('replaces the inspector that is already on those remotes', () => {
  const first = mount({ link: { loss: 1 } });
  const { play, remotes } = mount({}, first.remotes);
  first.inspector.dispose();
  play(300, ['a']);
  expect([panels().length, remotes.ids(), texts('.count')]).toEqual([1, ['a'], ['1 entity']]);
});

it.each([
  [undefined, {}, /first argument of inspect/],
  [{ receive() {} }, {}, /first argument of inspect/],
  [createInterpolator(), { latency: 100 }, /no option "latency"/],
  [createInterpolator(), { link: { loss: 5 } }, /share from 0 to 1/],
  [createInterpolator(), { link: { seed: 5 } }, /no option "seed"/],
  [createInterpolator(), { helper: {} }, /GhostsHelper/],
  [createInterpolator(), { scene: {} }, /"helper" of inspect must be given with "scene"/],
])('names what is wrong with its arguments, and adds nothing: %#', (ghosts, options, message) => {
  expect(() => inspect(ghosts, options)).toThrow(message);
  expect(panels()).toHaveLength(0);
});
