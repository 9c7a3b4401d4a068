import { existsSync, type ReadStream, realpathSync } from 'node:fs';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';

const folder = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** The folder served under each path. The longest path that fits a request wins. */
export const SITES: Readonly<Record<string, string>> = {
  '/': folder('../public'),
  '/three/': folder('../../race-three/dist'),
  '/babylon/': folder('../../race-babylon/dist'),
  '/phaser/': folder('../../race-phaser/dist'),
  '/photo-finish/': folder('../../photo-finish/dist'),
  '/crowd/': folder('../../crowd/dist'),
};

function respond(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(`${text}\n`);
}

/** sirv follows links, leaves its file open when a download is broken off, and lets a read error end the process. */
function watchFile(file: ReadStream, root: string, request: IncomingMessage, response: ServerResponse): void {
  file.on('error', () => response.destroy());
  request.once('close', () => file.destroy());
  if (!realpathSync(file.path).startsWith(realpathSync(root) + sep)) response.destroy();
}

export function serveSites(sites: Readonly<Record<string, string>>): RequestListener {
  const mounts = Object.entries(sites)
    .sort(([a], [b]) => b.length - a.length)
    // `dev` looks on the disk for each request, so a demo can be rebuilt while the server runs.
    .map(([path, root]) => ({ path, root, serve: sirv(root, { dev: true, etag: true }) }));

  function route(request: IncomingMessage, response: ServerResponse): void {
    const url = request.url ?? '/';
    const [path] = url.split('?', 1);
    const mount = mounts.find((candidate) => `${path}/`.startsWith(candidate.path));
    const isHidden = /[/\\]\./.test(decodeURIComponent(path));
    if (!mount || isHidden) respond(response, 404, 'Not found.');
    else if (path.length < mount.path.length) {
      response.writeHead(302, { Location: mount.path + url.slice(path.length) }).end();
    } else if (!existsSync(mount.root)) respond(response, 404, 'This page is not built. Run "npm run build".');
    else {
      request.url = url.slice(mount.path.length - 1);
      // No page needs ranges, and sirv misreads some.
      request.headers.range = undefined;
      response.once('pipe', (file) => watchFile(file as ReadStream, mount.root, request, response));
      mount.serve(request, response, () => respond(response, 404, 'Not found.'));
    }
  }

  return (request, response) => {
    response.setHeader('X-Content-Type-Options', 'nosniff');
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.setHeader('Allow', 'GET, HEAD');
      return respond(response, 405, 'Only GET and HEAD are served.');
    }
    try {
      route(request, response);
    } catch {
      if (response.headersSent) response.destroy();
      else respond(response, 400, 'This request cannot be served.');
    }
  };
}
