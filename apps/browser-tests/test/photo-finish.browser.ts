import { expect, test } from 'vitest';
import { visit } from './players.js';
import { useSite } from './site.js';

const { browser, address } = useSite();
const open = (path, options) => visit(browser(), address(path), options);

async function result(page, row) {
  const section = page.locator(`${row}[data-outcome]:not([data-outcome=racing])`);
  const outcome = await section.getAttribute('data-outcome');
  const photos = await section.locator('canvas').evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
  return { outcome, winners: await section.locator('b').allTextContents(), isSamePhoto: photos[0] === photos[1] };
}

test('each player wins on their own screen without Δ-causality, and both see one photo with it', async () => {
  const { page, faults, screenshot } = await open('/', { viewport: { width: 1280, height: 800 } });
  await page.getByRole('link', { name: /photo finish/i }).click();
  for (const heat of [1, 2]) {
    const [without, withDelta] = [await result(page, '#without'), await result(page, '#with')];
    expect(without).toMatchObject({ outcome: 'disagree', isSamePhoto: false });
    expect(without.winners.map((text) => text.split(' ')[0])).toEqual(['Blue', 'Orange']);
    expect(withDelta).toMatchObject({ outcome: 'agree', isSamePhoto: true });
    expect(await page.textContent('#truth')).toContain(`Heat ${heat}. In truth: ${withDelta.winners[0].split(' ')[0]}`);
    if (heat === 2) await screenshot('photo-finish');
    else await page.getByRole('button', { name: 'Next heat' }).click();
  }
  expect(faults).toEqual([]);
});

test('on a phone, the delay, the loss and Δ each change the result', async () => {
  const phone = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, reducedMotion: 'reduce' };
  const { page, faults, screenshot } = await open('/photo-finish/?latency=200&loss=abc&seed=-1', phone);
  expect((await result(page, '#with')).outcome).toBe('unheard');
  expect(await page.textContent('#with .figures')).toBe('100% of messages missed Δ.');
  await page.fill('[name=delta]', '200');
  expect((await result(page, '#with')).outcome).toBe('agree');
  await screenshot('photo-finish-phone');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  const inconsistency = async () => Number(/in (\d+)%/.exec(await page.textContent('#with .figures'))[1]);
  expect(await inconsistency()).toBe(0);
  await page.fill('[name=loss]', '50');
  const withHoles = await inconsistency();
  await page.check('[name=reckon]');
  expect(await inconsistency()).toBeLessThan(withHoles);
  await page.fill('[name=loss]', '0');
  await page.fill('[name=latency]', '0');
  expect((await result(page, '#without')).outcome).toBe('agree');
  expect(faults).toEqual([]);
});
