import { expect, it } from 'vitest';
import { PHONE, readBuiltPages, useBuiltSite } from './site.js';

const openTab = useBuiltSite();

/** Names whatever is wider than its room. Code may scroll, as wrapping would change its meaning. */
function findOverflow() {
  return [document.documentElement, ...document.querySelectorAll('table, .live')]
    .filter((element) => element.scrollWidth > element.clientWidth + 1)
    .map((element) => `${element.tagName} "${element.textContent.trim().slice(0, 50)}"`);
}

function replaceBody(html) {
  document.body.innerHTML = html;
}

it.each([PHONE.viewport.width, 1280])('has no page or table that scrolls sideways at %i px', async (width) => {
  const tab = await openTab({ viewport: { width, height: 667 }, javaScriptEnabled: false });
  await tab.goto('/');
  const pages = readBuiltPages();
  const found = [];
  for (const { path, html } of pages) {
    // All pages share their styles, so to swap the body is as good as to load each, and far quicker.
    await tab.evaluate(replaceBody, html.slice(html.indexOf('<body>')));
    found.push(...(await tab.evaluate(findOverflow)).map((what) => `${path}: ${what}`));
  }
  expect(pages.length).toBeGreaterThan(50);
  expect(found).toEqual([]);
});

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
