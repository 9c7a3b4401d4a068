import { expect, test, vi } from 'vitest';
import { startRelay } from './relay.js';
import { ENGINES, useSite } from './site.js';

// On a busy machine the outage may last any time, so this server holds cars for ever. Race-kit's tests cover the limit.
vi.mock('../../../packages/race-kit/dist/protocol/limits.js', async (original) => ({
  ...(await original()),
  SEAT_HOLD: Infinity,
}));

const { address, join } = useSite();

/** Keeps the last table of results that the page shows for its first race, which is gone after a few seconds. */
function keepResults() {
  const results = document.querySelector('[aria-label="Results"]');
  new MutationObserver(() => {
    if (window.race.client.race?.number !== 1 || !results.checkVisibility()) return;
    window.shown = [...results.querySelectorAll('tbody tr')].map((row) =>
      [...row.cells].map((cell) => cell.textContent),
    );
  }).observe(results, { subtree: true, childList: true, attributes: true, characterData: true });
}

test('a player in each engine loses the connection, rejoins in the same car, races over a bad link and sees the same results', async () => {
  const relay = await startRelay(address('/'));
  const race = { room: 'all', track: 'kart', laps: 1, bots: 0, countdown: 1, rtt: 400, jitter: 40, loss: 5 };
  const small = { viewport: { width: 240, height: 160 } };
  const players = await Promise.all(ENGINES.map((name) => join(name, { ...race, name }, small, relay.url)));
  const onEachPage = (act) => Promise.all(players.map(({ page }) => act(page)));
  const until = (condition) => onEachPage((page) => page.waitForFunction(condition, null, { polling: 250 }));
  await until(() => window.race.client.drawn.size === 2);
  // Babylon.js fetches shaders as it first needs them.
  await players[1].page.evaluate(() => window.race.scene.whenReadyAsync());

  const carIds = () => onEachPage((page) => page.evaluate(() => window.race.client.car.id));
  const before = await carIds();
  // An emptied room gives out the same ids again, but a page in a new car is also told the track anew.
  await onEachPage((page) =>
    page.evaluate(() => void window.race.client.on('track', () => Object.assign(window, { reseated: true }))),
  );
  relay.cut();
  await until(() => {
    const message = document.querySelector('.hud [role="alert"]');
    return message.checkVisibility() && message.textContent.includes('Connection lost');
  });
  relay.mend();
  await until(() => !document.querySelector('.hud [role="alert"]').checkVisibility());
  await until(() => window.race.client.status === 'connected' && window.race.ghosts.ids().length === 2);
  expect(await carIds()).toEqual(before);
  expect(await onEachPage((page) => page.evaluate(() => 'reseated' in window))).toEqual([false, false, false]);

  // There are no bots, so the race has waited for its drivers.
  await onEachPage((page) => page.evaluate(keepResults));
  await onEachPage((page) => page.evaluate(() => Object.assign(window.race.client, { autopilot: true }).link));
  await until(() => window.race.client.race.number === 2);
  const tables = await onEachPage((page) => page.evaluate(() => window.shown));
  console.log(tables[0]);
  expect(tables[0].map(([, name]) => name).sort()).toEqual([...ENGINES].sort());
  for (const [, , time] of tables[0]) expect(time).toMatch(/^[+\d:]+\.\d\d$/);
  expect(tables).toEqual([tables[0], tables[0], tables[0]]);
  for (const { page, faults } of players) {
    expect(await page.evaluate(() => window.race.client.link)).toMatchObject({
      roundTrip: 400,
      jitter: 40,
      loss: 0.05,
    });
    expect(faults).toEqual([]);
  }
});
