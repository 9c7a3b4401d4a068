// @vitest-environment jsdom
import { expect, it, vi } from 'vitest';
import { findAll, mount, standing, texts } from './page.js';

vi.spyOn(HTMLElement.prototype, 'offsetWidth', 'get').mockReturnValue(60);

/** Ten pixels to the metre. What has a negative z is behind the camera. */
const toScreen = ({ x, z }) => (z < 0 ? undefined : { x: 10 * x, y: 10 * z, distance: 20 + x });
const shownTags = () => findAll('.hud-tags bdi').flatMap((tag) => (tag.style.opacity > 0 ? tag.textContent : []));
const ties = () => findAll('.hud-tags path').map((line) => line.getAttribute('d'));

it('shows only the nearer of two names that would overlap, and none for a car that is behind or gone', () => {
  const { client, show } = mount('', { toScreen });
  client.drawn.set('rival', { x: 5, z: 10 }).set('third', { x: 1, z: 11 });
  show();
  expect(shownTags()).toEqual(['third']);
  client.drawn.set('rival', { x: 8, z: 10 });
  show();
  expect(shownTags()).toEqual(['third', 'rival']);
  client.drawn.set('rival', { x: 8, z: -10 }).delete('third');
  show();
  expect(findAll('.hud-tags bdi')).toEqual([]);
});

it('by default names each ghost that has left its car, ties the two, and explains them', () => {
  const { client, hud, show } = mount('', { toScreen });
  client.drawn.set('rival', { x: 0, z: 10 }).set('third', { x: 20, z: 10 });
  const ghosts = { rival: { position: { x: 0, z: 20 }, age: 0 }, third: { position: { x: 21, z: 10 }, age: 0 } };
  show({ ghostPose: (id) => ghosts[id] });
  expect([shownTags(), ties()]).toEqual([['rival', 'third', 'rival, true position'], ['M0 100L0 200']]);
  expect(texts('.hud-key li')).toEqual(['Car: as predicted', 'Ghost: true position']);
  ghosts.rival.age = 1450;
  show();
  expect(shownTags()).toContain('rival, 1.5 s ago');
  hud.switches.truePositions = false;
  show();
  expect([shownTags(), ties(), texts('.hud-key')]).toEqual([['rival', 'third'], [], []]);
});

it('marks twins, the player’s own too, and keeps names as text', () => {
  const { client, show } = mount('?ghosts=0', { toScreen });
  client.drawn.set('a', { x: 30, z: 10 });
  const standings = [standing('a', { name: '<b>', twin: true }), standing('me')];
  show({ race: { standings }, ghostPose: () => ({ position: { x: 0, z: 1 }, age: 0 }) });
  expect(shownTags()).toEqual(['Your twin', 'TWIN of <b>']);
});
