import { expect, test } from 'vitest';
import { visit } from './players.js';
import { useSite } from './site.js';

const { browser, address } = useSite();

/** Counts the pixels of the canvas that are as green as only a car in its place is, or as red as only one far off. */
const countCars = (page) =>
  page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const canvas = document.querySelector('canvas');
    const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    pen.drawImage(canvas, 0, 0);
    const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
    const count = (part, over) =>
      data.filter((value, i) => i % 4 === part && value > data[i - part + over] + 100).length;
    return { near: count(1, 0), far: count(0, 2) };
  });

test('the crowd is drawn in both engines, with its costs, and falls behind with no predictor', async () => {
  const { page, faults, screenshot } = await visit(browser(), address('/'), { viewport: { width: 360, height: 640 } });
  const figure = async (id) => Number((await page.textContent(`#${id}`)).replace(',', ''));
  const until = (read) => expect.poll(read, { timeout: 60_000 });
  await page.getByRole('link', { name: 'Crowd' }).click();
  await until(() => figure('cars')).toBe(5000);
  for (const id of ['update', 'receive', 'render']) expect(await figure(id)).toBeGreaterThan(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await page.fill('[name=cars]', '1000');
  await page.selectOption('[name=camera]', 'chase');

  for (const engine of ['three', 'babylon']) {
    await page.selectOption('[name=predictor]', 'routeMemory');
    if (engine === 'babylon')
      await Promise.all([page.waitForEvent('load'), page.selectOption('[name=engine]', engine)]);
    await until(() => figure('cars')).toBe(1000);
    await until(async () => (await countCars(page)).near).toBeGreaterThan(100);
    await until(() => figure('error')).toBeLessThan(1);
    await screenshot(`crowd-${engine}`);
    await page.selectOption('[name=predictor]', 'none');
    await until(() => figure('error')).toBeGreaterThan(5);
    await until(async () => (await countCars(page)).far).toBeGreaterThan(100);
  }
  expect(faults).toEqual([]);
});
