/**
 * The race socket of the server that served a page, with the page's query: room, name, track and so on. `defaults`
 * supplies the parameters that the page leaves out.
 *
 * @example
 * const url = socketUrl(location, { contact: '1' });
 */
export function socketUrl(
  page: { protocol: string; host: string; search: string },
  defaults: Readonly<Record<string, string>> = {},
): string {
  const given = new URLSearchParams(page.search);
  const added = String(new URLSearchParams(Object.entries(defaults).filter(([name]) => !given.has(name))));
  const query = added ? `${page.search}${page.search ? '&' : '?'}${added}` : page.search;
  return `${page.protocol === 'https:' ? 'wss' : 'ws'}://${page.host}/socket${query}`;
}
