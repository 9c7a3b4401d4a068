/** The race socket of the server that served a page, with the page's query: room, name, track and so on. */
export function socketUrl(page: { protocol: string; host: string; search: string }): string {
  return `${page.protocol === 'https:' ? 'wss' : 'ws'}://${page.host}/socket${page.search}`;
}
