import type { IncomingHttpHeaders } from 'node:http';

export const isLoopback = (host: string): boolean =>
  /^(127(\.\d+){3}|::1|\[::1\]|([\w-]+\.)*localhost)$/.test(host.replace(/^::ffff:/, ''));

/**
 * Whether a page may open the socket: one from this server, or from an allowed origin. Programs send no Origin. A
 * server on loopback takes only loopback names, so that a site cannot reach it by pointing its own name there.
 */
export function isAllowedOrigin(
  { origin, host }: IncomingHttpHeaders,
  allowed: readonly string[],
  local: boolean,
): boolean {
  if (origin === undefined || allowed.includes(origin)) return true;
  if (!URL.canParse(origin)) return false;
  const page = new URL(origin);
  return page.host === host && (!local || isLoopback(page.hostname));
}
