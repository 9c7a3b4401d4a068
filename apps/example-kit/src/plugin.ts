import type { HtmlTagDescriptor, Plugin, UserConfig, ViteDevServer } from 'vite';
import { type SlowLink, slowLink } from './slow-link.js';

export interface GameServer {
  port: number;
  close(): unknown;
}

const FIRST_LATENCY = 200;
const MOST_LATENCY = 1000;

const STYLE = `
  body { margin: 0; height: 100dvh; display: grid; grid-template: auto minmax(0, 1fr) auto / 100%; }
  body { background: #14181d; color: #dde3ea; font: 15px/1.4 system-ui, sans-serif; }
  body > p, body > label { margin: 10px 16px; text-align: center; }
  body > canvas { width: 100%; height: 100%; object-fit: contain; touch-action: none; }
  input { vertical-align: middle; }
  output { display: inline-block; width: 4em; text-align: left; }`;

const SLIDER = `Latency each way <input type="range" max="${MOST_LATENCY}" step="50"> <output></output>`;

// The slider talks over Vite's own socket, so the game's code knows nothing of it.
const SLIDER_SCRIPT = `
  const slider = document.querySelector('#latency input');
  slider.oninput = () => import.meta.hot.send('latency', slider.valueAsNumber);
  slider.onpointerup = () => slider.blur(); // or the game's arrow keys would move it
  import.meta.hot.on('latency', (ms) => {
    slider.value = ms;
    slider.nextElementSibling.value = ms + ' ms';
  });
  import.meta.hot.send('latency');`;

/** After an edit, Vite starts anew before it closes. Colyseus allows one server in a process, so stop the last first. */
let stopLast: (() => Promise<unknown>) | undefined;

/** Runs a game's server for as long as Vite does. Pages reach it at `/game`, over a link that a slider slows. */
export function gameServer(start: (port: number) => Promise<GameServer>): Plugin {
  let link: SlowLink;
  let stop: () => Promise<unknown>;
  return {
    name: 'game-server',
    apply: 'serve',
    async config(): Promise<UserConfig> {
      await stopLast?.();
      const game = await start(0);
      link = await slowLink(game.port, FIRST_LATENCY);
      let stopping: Promise<unknown> | undefined;
      stop = stopLast = () => {
        stopping ??= Promise.all([link.close(), game.close()]);
        return stopping;
      };
      const rewrite = (path: string): string => path.replace(/^\/game\/?/, '/');
      const proxy = { '/game': { target: `http://127.0.0.1:${link.port}`, ws: true, rewrite } };
      return { server: { host: '127.0.0.1', proxy } };
    },
    configureServer({ ws, httpServer }: ViteDevServer): void {
      ws.on('latency', (ms: unknown) => {
        if (typeof ms === 'number' && ms >= 0 && ms <= MOST_LATENCY) link.latency = ms;
        ws.send('latency', link.latency);
      });
      httpServer?.once('close', stop);
    },
    transformIndexHtml: {
      order: 'pre',
      handler: (): HtmlTagDescriptor[] => [
        { tag: 'link', attrs: { rel: 'icon', href: 'data:,' } },
        { tag: 'style', children: STYLE },
        { tag: 'label', attrs: { id: 'latency' }, children: SLIDER, injectTo: 'body' },
        { tag: 'script', attrs: { type: 'module' }, children: SLIDER_SCRIPT, injectTo: 'body' },
      ],
    },
  };
}
