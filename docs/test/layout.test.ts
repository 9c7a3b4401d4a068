import { expect, it } from 'vitest';
import { builtPages, PHONE, useBuiltSite } from './site.js';

const openTab = useBuiltSite();

/** Names whatever is wider than its room. Code may scroll, as wrapping would change its meaning. */
function findOverflow() {
  return [document.documentElement, ...document.querySelectorAll('table, .live')]
    .filter((element) => element.scrollWidth > element.clientWidth + 1)
    .map((element) => `${element.tagName} "${element.textContent.trim().slice(0, 50)}"`);
}

it('has no page or table that scrolls sideways, on a phone or a laptop', async () => {
  // Pages are laid out before any script runs, and load much faster with none.
  const tab = await openTab({ javaScriptEnabled: false });
  const found = [];
  for (const page of builtPages) {
    await tab.goto(page);
    for (const width of [PHONE.viewport.width, 1280]) {
      await tab.setViewportSize({ width, height: 667 });
      found.push(...(await tab.evaluate(findOverflow)).map((what) => `${page} at ${width} px: ${what}`));
    }
  }
  expect(builtPages.length).toBeGreaterThan(50);
  expect(found).toEqual([]);
}, 300_000);

it.each(['/', '/algorithms/delta-causality.html', '/algorithms/codec.html', '/playground.html?driver=you'])(
  'keeps each control of %s on a phone’s screen with what it changes',
  async (page) => {
    const tab = await openTab({ ...PHONE, reducedMotion: 'reduce' });
    await tab.goto(page);
    for (const widget of await tab.locator('.live').all()) {
      await widget.locator('canvas').scrollIntoViewIfNeeded();
      await widget.locator('tbody tr').first().waitFor();
      const apart = await widget.evaluate((element) =>
        [...element.querySelectorAll('input, select, button')].flatMap((control) => {
          control.scrollIntoView({ block: 'end' });
          const { top, bottom } = element.querySelector('canvas').getBoundingClientRect();
          const { x, y, width, height } = control.getBoundingClientRect();
          const isUncovered = document.elementFromPoint(x + width / 2, y + height / 2) === control;
          return top >= 0 && bottom <= innerHeight && isUncovered ? [] : [control.parentElement.textContent];
        }),
      );
      expect(apart).toEqual([]);
    }
    expect(await tab.locator('.live tbody tr').count()).toBeGreaterThan(1);
    expect(await tab.evaluate(findOverflow)).toEqual([]);
  },
);
