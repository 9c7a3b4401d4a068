import { expect, it } from 'vitest';
import { useBuiltSite } from './site.js';

const openTab = useBuiltSite();

it('drives with the arrow keys after a slider or a menu was used, and leaves those as they were set', async () => {
  const tab = await openTab();
  await tab.goto('/playground.html?ghost=none.none');
  const error = tab.locator('.live tbody td').nth(1);
  await error.waitFor();
  const [latency, track] = [tab.getByLabel('Latency'), tab.getByRole('combobox', { name: 'Track' })];
  await tab.getByRole('combobox', { name: 'Driver' }).selectOption('you');

  async function expectToDrive(control) {
    const value = await control.inputValue();
    await error.filter({ hasText: /^0\.00 m$/ }).waitFor();
    await tab.keyboard.down('ArrowUp');
    // The last snapshot falls behind only a car that moves.
    await error.filter({ hasText: /[1-9]/ }).waitFor();
    await tab.keyboard.up('ArrowUp');
    expect(await control.evaluate((element) => element === document.activeElement)).toBe(true);
    expect(await control.inputValue()).toBe(value);
  }

  await latency.click({ position: { x: 30, y: 5 } });
  await expectToDrive(latency);
  await track.selectOption('quarry');
  await track.focus();
  await expectToDrive(track);
});

it('leaves the arrow keys to a slider that was reached by Tab', async () => {
  const tab = await openTab();
  await tab.goto('/playground.html?ghost=none.none&driver=you&jitter=30');
  await tab.getByRole('button', { name: 'Brake' }).waitFor();
  await tab.getByLabel('Latency').focus();
  await tab.keyboard.press('Tab');
  await tab.keyboard.press('ArrowRight');
  expect(await tab.getByLabel('Jitter').inputValue()).toBe('35');
});

it('states a widget’s conditions, and says when every message is late', async () => {
  const tab = await openTab();
  await tab.goto('/algorithms/delta-causality.html');
  await tab.locator('.live tbody tr').first().waitFor();
  const note = tab.getByText('Every message is late');
  expect(await note.count()).toBe(0);
  await tab.getByLabel('Latency').fill('600');
  await note.waitFor();
  expect(await tab.textContent('.live figcaption')).toContain(
    '600 ms one-way latency, ±60 ms jitter, 0% loss, 10 snapshots',
  );
});
