import { defineConfig } from 'vite';

// Babylon.js alone is over the default limit.
export default defineConfig({ base: './', build: { chunkSizeWarningLimit: 1600 } });
