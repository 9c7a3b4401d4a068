#!/usr/bin/env node
// npm links a command only if its file exists at install time, which in a clone is before the build.
import { existsSync } from 'node:fs';

const main = new URL('../dist/cli/main.js', import.meta.url);
if (existsSync(main)) {
  await import(main.href);
} else {
  console.error('ghostline: not built yet. Run "npm run build" first.');
  process.exitCode = 1;
}
