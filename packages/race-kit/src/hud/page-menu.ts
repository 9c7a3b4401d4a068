import { html } from './dom.js';
import type { HudOptions } from './options.js';

/** The `<link>` elements of that kind. The page names its neighbours, so that a site that hosts it can change them. */
const linksOf = (rel: string): HTMLLinkElement[] => [...document.querySelectorAll<HTMLLinkElement>(`link[rel=${rel}]`)];

/** In a new tab, so that the race goes on. */
const aside = (text: string, href: string): HTMLElement => html('a', { href, target: '_blank' }, text);

function netcodeLink(source: string, signal: AbortSignal): HTMLElement {
  const href = URL.createObjectURL(new Blob([source], { type: 'text/plain; charset=utf-8' }));
  signal.addEventListener('abort', () => URL.revokeObjectURL(href));
  return aside('netcode.ts', href);
}

/** The engine's name, over links to the same race in the other engines, to the page's netcode and to the docs. */
export function createPageMenu(
  { engine, netcode }: NonNullable<HudOptions['about']>,
  query: string,
  startsOpen: boolean,
  signal: AbortSignal,
): HTMLElement {
  const links = [
    ...linksOf('alternate').map(({ title, href }) => html('a', { href: href + query }, title)),
    netcodeLink(netcode, signal),
    ...linksOf('help').map(({ href }) => aside('Docs', href)),
    ...linksOf('related').map(({ title, href }) => aside(title, href)),
  ];
  return html(
    'details',
    { class: 'hud-menu', ...(startsOpen && { open: '' }) },
    html('summary', { class: 'hud-card' }, engine),
    html('nav', { class: 'hud-card', 'aria-label': 'Demos and docs' }, ...links),
  );
}
