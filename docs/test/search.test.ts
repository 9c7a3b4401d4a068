import { expect, it } from 'vitest';
import { useBuiltSite } from './site.js';

const openTab = useBuiltSite();

const FIXES = {
  teleport: '/guide/symptoms.html#teleporting-and-snapping',
  snapping: '/guide/symptoms.html#teleporting-and-snapping',
  rubberbanding: '/guide/symptoms.html#rubberbanding',
  'rubber banding': '/guide/symptoms.html#rubberbanding',
  stutter: '/guide/symptoms.html#jitter-and-stutter',
  jitter: '/guide/symptoms.html#jitter-and-stutter',
  desync: '/guide/symptoms.html#desync',
  reconciliation: '/guide/local-player.html',
  'client-side prediction': '/guide/local-player.html',
};

/** Opens the site's own search box, and returns a function from a query to the links that it lists. */
async function openSearch() {
  const tab = await openTab();
  await tab.goto('/guide/glossary.html');
  await tab.waitForFunction(() => document.querySelector('#app').__vue_app__);
  await tab.getByRole('button', { name: 'Search' }).click();
  const results = tab.locator('.VPLocalSearchBox a.result');
  return async (query) => {
    await tab.fill('#localsearch-input', '');
    await results.first().waitFor({ state: 'detached' });
    await tab.fill('#localsearch-input', query);
    await results.first().waitFor();
    return results.evaluateAll((links) => links.map((link) => link.getAttribute('href')));
  };
}

it('lists the fix for each symptom in its first three results', async () => {
  const search = await openSearch();
  for (const [query, fix] of Object.entries(FIXES)) {
    expect.soft((await search(query)).slice(0, 3), query).toContainEqual(expect.stringContaining(fix));
  }
});

it('puts the manual above the API, and still finds a name there', async () => {
  const search = await openSearch();
  for (const query of ['snapshot', 'latency', 'interpolation', 'velocity', 'course', 'teleport']) {
    expect.soft((await search(query)).slice(0, 3), query).not.toContainEqual(expect.stringContaining('/api/'));
  }
  expect((await search('createRemotes')).slice(0, 5)).toContain('/api/core.html#createremotes');
  expect((await search('RazorOptions')).slice(0, 3)).toContain('/api/core.html#razoroptions');
});
