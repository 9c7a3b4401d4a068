// @vitest-environment jsdom
import { expect, it, vi } from 'vitest';
import { findAll, mount, texts } from './page.js';

const about = { engine: 'Three.js', netcode: '// <b>netcode</b>' };
const links = () => findAll('.hud-menu a').map((link) => [link.textContent, link.getAttribute('href'), link.target]);
Object.assign(URL, { createObjectURL: vi.fn(() => 'blob:netcode'), revokeObjectURL() {} });

it('names the engine, and links to nothing but its netcode in a page that lists no others', () => {
  mount('', { about });
  expect([texts('summary'), links()]).toEqual([['Three.js'], [['netcode.ts', 'blob:netcode', '_blank']]]);
  expect(URL.createObjectURL.mock.lastCall[0].type).toMatch(/^text\/plain/);
});

it('follows the page’s links, and takes the query along to another engine', () => {
  document.head.innerHTML = `<base href="http://localhost/site/race/three/">
    <link rel="alternate" title="Phaser" href="../phaser/">
    <link rel="help" href="../../guide/race">
    <link rel="related" title="More" href="../more/">`;
  mount('?rtt=500', { about });
  expect(links()).toEqual([
    ['Phaser', 'http://localhost/site/race/phaser/?rtt=500', ''],
    ['netcode.ts', 'blob:netcode', '_blank'],
    ['Docs', 'http://localhost/site/guide/race', '_blank'],
    ['More', 'http://localhost/site/race/more/', '_blank'],
  ]);
});
