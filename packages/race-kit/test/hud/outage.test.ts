// @vitest-environment jsdom
import { expect, it } from 'vitest';
import { labelled, mount, standing, texts } from './page.js';

const withOutage = (duration, miss) => ({ race: { standings: [standing('me', { lastOutage: { duration, miss } })] } });

it('shows a drop over the race, says what a twin is, and keeps the result through later hiccups', () => {
  const { show } = mount('?panel=1');
  show(withOutage(1500, 9));
  expect(texts('.hud-outage, .hud-twin-result')).toEqual([]);
  labelled('Drop my connection').click();
  show();
  expect(texts('.hud-outage')[0]).toMatch(/^Connection dropped for 1 s\. Your twin is a model/);
  expect(texts('.hud-ping')).toEqual(['offline']);
  show();
  expect(texts('.hud-outage strong')).toEqual(['Connected again…']);

  const result = 'Your twin drove for 1.9 s, and ended 1.25 m from you.';
  show(withOutage(1917, 1.25));
  show(withOutage(150, 0));
  expect(texts('.hud-outage strong, .hud-twin-result')).toEqual([result, result]);
  for (let second = 0; second < 6; second++) show(withOutage(1200, 30));
  expect(texts('.hud-outage strong, .hud-twin-result')).toEqual([result]);
});

it('says so when no twin drove', () => {
  const { show } = mount('?panel=1');
  labelled('Drop my connection').click();
  for (let second = 0; second < 5; second++) show();
  expect(texts('.hud-twin-result')).toEqual(['The server reported no twin for that drop.']);
});
