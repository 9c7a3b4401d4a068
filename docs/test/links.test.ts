import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { findDeadLinks } from '../.vitepress/links.js';

it('finds missing pages, missing anchors and links that leave the base path, and nothing else', () => {
  const folder = mkdtempSync(join(tmpdir(), 'ghostline-site-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const alive = ['#δ', '/base/', '../index.html?a=1&amp;b=2#top', '../car.png', 'https://example.com/#gone'];
  const dead = ['#gone', '../#δ', './gone.html', '/index.html'];
  mkdirSync(join(folder, 'guide'));
  writeFileSync(join(folder, 'car.png'), '');
  writeFileSync(join(folder, 'index.html'), '<h1 id="top">');
  const links = [...alive, ...dead].map((link) => `<a class="link" href="${link}">`);
  writeFileSync(join(folder, 'guide/page.html'), `<h2 id="δ">${links.join('')}`);
  expect(findDeadLinks(folder, '/base/')).toEqual(dead.map((link) => `guide/page.html: ${link}`));
});
