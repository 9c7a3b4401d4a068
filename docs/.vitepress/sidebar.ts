import { existsSync, readdirSync, readFileSync } from 'node:fs';
import type { DefaultTheme } from 'vitepress';

type Item = DefaultTheme.SidebarItem;

const ROOT = new URL('../', import.meta.url);

/** Each section's pages, in reading order. `folder/*` takes the folder's pages that no section names, so new ones need no entry. */
const SECTIONS: Record<string, string> = {
  'Get started': 'start/install start/three start/babylon start/phaser start/no-engine start/* guide/settings',
  Guides: `guide/symptoms guide/inspector guide/remotes guide/clocks guide/routes guide/courses guide/lifetimes
    guide/riders guide/local-player guide/physics guide/inputs guide/lag-compensation guide/*
    guide/extending guide/architecture guide/comparison guide/glossary`,
  Engines: 'engines/ghosts engines/three engines/babylon engines/phaser engines/* engines/other',
  Examples: 'examples/websocket examples/socketio examples/r3f examples/colyseus examples/*',
  Predictors:
    'algorithms/route-memory algorithms/interpolation algorithms/dead-reckoning algorithms/razor algorithms/ideal-line',
  Convergences: `algorithms/adaptive algorithms/spring algorithms/exponential algorithms/linear algorithms/cubic-spline
    algorithms/velocity-blending algorithms/sigmoid`,
  'Sending and sync': `algorithms/send-rules algorithms/periodic algorithms/error-threshold algorithms/error-integral
    algorithms/hybrid-strategy algorithms/codec algorithms/delta-causality algorithms/bucket-sync`,
  'More algorithms': 'algorithms/*',
  'Lab and demo': 'guide/lab guide/training guide/lab-files guide/link-simulator guide/race guide/race-hud',
  Benchmarks: 'figures/index figures/accuracy figures/speed figures/*',
};

const NOT_MANUAL = /^(\.|api$|dist$|node_modules$|public$|test$)/;
const wordsOf = (list: string): string[] => list.split(/\s+/);

function itemOf(page: string): Item {
  const title = /^# (.+)$/m.exec(readFileSync(new URL(`${page}.md`, ROOT), 'utf8'));
  return { text: title?.[1].replaceAll('`', '') ?? page, link: `/${page.replace(/\/index$/, '/')}` };
}

/** The manual's sidebar, from its files and their titles. A new folder becomes a section. */
export function manualSidebar(): Item[] {
  const folders = readdirSync(ROOT, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !NOT_MANUAL.test(entry.name))
    .map(({ name }) => name);
  const pages = folders.flatMap((folder) =>
    readdirSync(new URL(folder, ROOT))
      .filter((file) => file.endsWith('.md'))
      .map((file) => `${folder}/${file.slice(0, -3)}`),
  );
  const named = Object.values(SECTIONS).flatMap(wordsOf);
  const newSections = folders
    .filter((folder) => !named.includes(`${folder}/*`))
    .map((folder) => [folder[0].toUpperCase() + folder.slice(1), `${folder}/*`]);
  const matching = (word: string): string[] =>
    pages.filter((page) => page === word || (!named.includes(page) && page.replace(/\/.*/, '/*') === word)).sort();

  return [...Object.entries(SECTIONS), ...newSections]
    .map(([text, list], index) => ({ text, collapsed: index > 0, items: wordsOf(list).flatMap(matching).map(itemOf) }))
    .filter(({ items }) => items.length > 0);
}

/** One entry for each module that typedoc wrote. */
export function apiSidebar(): Item[] {
  const folder = new URL('api/', ROOT);
  if (!existsSync(folder))
    throw new Error('The API reference is not generated yet. Use `npm run docs` or `npm run docs:build`.');
  const items = readdirSync(folder)
    .filter((file) => file.endsWith('.md') && file !== 'index.md')
    .map((file) => itemOf(`api/${file.slice(0, -3)}`))
    .sort((a, b) => String(a.text).localeCompare(String(b.text)));
  return [{ text: 'API reference', link: '/api/', items }];
}
