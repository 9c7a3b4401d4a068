// @vitest-environment jsdom
import { expect, it } from 'vitest';
import { createOutage } from '../../src/hud/network/outage.js';

it("says how the player's own twin did, once it has driven", () => {
  const own = { id: 'me', lastOutage: null };
  const standings = [{ id: 'other', lastOutage: { duration: 900, miss: 7 } }, own];
  const { element, update } = createOutage({ car: { id: 'me' }, race: { standings } });
  update();
  expect(element.hidden).toBe(true);
  own.lastOutage = { duration: 1917, miss: 1.25 };
  update();
  expect(element.hidden).toBe(false);
  expect(element.textContent).toMatch(/^Your twin drove for 1\.9 s, ending 1\.\d+ m off$/);
});
