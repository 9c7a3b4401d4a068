import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { defineConfig, type Plugin } from 'vite';

/** Module scripts run in order, so this one has replaced the WebSocket before the demo's own starts. */
const ADDED_TAGS = '<link rel="help" href="../../race.html"><script type="module" src="../room.js"></script>';
/** The links to pages that only the race server has. */
const SERVER_LINKS = /<link rel="(help|related)"[^>]*>/g;

const copyDemos: Plugin = {
  name: 'copy-demos',
  writeBundle(): void {
    cpSync('../race-server/public/icon.svg', 'dist/icon.svg');
    for (const engine of ['three', 'babylon', 'phaser']) {
      cpSync(`../race-${engine}/dist`, `dist/${engine}`, { recursive: true });
      const page = `dist/${engine}/index.html`;
      const html = readFileSync(page, 'utf8').replace(SERVER_LINKS, '');
      writeFileSync(page, html.replace('</title>', `</title>${ADDED_TAGS}`));
    }
  },
};

export default defineConfig({
  base: './',
  plugins: [copyDemos],
  build: { rolldownOptions: { input: 'src/main.ts', output: { entryFileNames: 'room.js' } } },
});
