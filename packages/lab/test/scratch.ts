import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const folder = mkdtempSync(join(tmpdir(), 'ghostline-lab-'));
afterAll(() => rmSync(folder, { recursive: true }));

export function file(content, name = 'input.csv') {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

/** What a loader makes of a file with this content, and the notes that it gives, one a line. */
export function withNotes(load, content, options) {
  const notes = [];
  const result = load(file(content), { ...options, onNote: (note) => notes.push(note.replace(/^.*input\.csv: /, '')) });
  return [result, notes.join('\n')];
}
