import { gameServer } from '@ghostline/example-kit';
import { defineConfig } from 'vite';
import { startServer } from './src/server.js';

export default defineConfig({ plugins: [gameServer(startServer)] });
