import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  // Babylon.js alone is over the default limit.
  build: { chunkSizeWarningLimit: 1600 },
  // `npm run dev` races on the server that `npm start` runs.
  server: { proxy: { '/socket': { target: 'ws://127.0.0.1:8080', ws: true } } },
});
