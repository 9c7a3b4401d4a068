import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SiteConfig } from 'vitepress';

const ORIGIN = 'https://site.invalid';

const valuesOf = (html: string, pattern: RegExp): string[] =>
  [...html.matchAll(pattern)].map(([, value]) => value.replaceAll('&amp;', '&'));

/** Lists each link within the built site whose page or `#anchor` is missing, or which leaves the base path. */
export function findDeadLinks(folder: string, base: string): string[] {
  const pages = new Map(
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.html'))
      .map((file) => {
        const html = readFileSync(join(folder, file), 'utf8');
        const ids = new Set(valuesOf(html, /\sid="([^"]*)"/g));
        return [file.replaceAll('\\', '/'), { ids, links: new Set(valuesOf(html, /<a\s[^>]*?\bhref="([^"]*)"/g)) }];
      }),
  );

  function isAlive(link: string, from: string): boolean {
    const { origin, pathname, hash } = new URL(link, ORIGIN + base + from);
    if (origin !== ORIGIN) return true;
    if (!pathname.startsWith(base)) return false;
    const file = decodeURIComponent(pathname.replace(/\/$/, '/index.html').slice(base.length));
    const page = pages.get(file);
    if (!page) return existsSync(join(folder, file));
    return hash === '' || page.ids.has(decodeURIComponent(hash.slice(1)));
  }

  return [...pages].flatMap(([file, { links }]) =>
    [...links].filter((link) => !isAlive(link, file)).map((link) => `${file}: ${link}`),
  );
}

/** VitePress checks the pages that prose links to, but not their anchors, nor the links of the front page and the menus. */
export function failOnDeadLinks({ outDir, site }: SiteConfig): void {
  const dead = findDeadLinks(outDir, site.base);
  if (dead.length > 0) throw new Error(`These links lead to no page or no heading:\n${dead.join('\n')}`);
}
