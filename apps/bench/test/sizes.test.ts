import { expect, it } from 'vitest';
import { measureDownloads, measureSizes } from '../src/speed/sizes.js';

const sizes = await measureSizes();
const sizeOf = (from, name) => sizes.find((size) => size.from === `@ghostline/${from}` && size.name === name).bytes;

it.each(sizes)('keeps $name of $from within $limit bytes, gzipped', ({ bytes, limit }) => {
  expect(bytes).toBeLessThanOrEqual(limit);
});

it.each([
  ['three', 'createGhosts', 3000],
  ['babylon', 'createGhosts', 6000],
  ['phaser', 'GhostsPlugin', 5300],
])('adds little to createRemotes in %s', (from, name, limit) => {
  expect(sizeOf(from, name) - sizeOf('core', 'createRemotes')).toBeLessThanOrEqual(limit);
});

it('weighs the peers, and Colyseus without the client that its games have anyway', async () => {
  const { geckos, colyseus, ours } = await measureDownloads();
  expect(ours).toBe(sizeOf('core', 'createRemotes'));
  expect(geckos).toBeGreaterThan(1000);
  expect(colyseus).toBeGreaterThan(geckos);
  expect(colyseus).toBeLessThan(25_000);
});
