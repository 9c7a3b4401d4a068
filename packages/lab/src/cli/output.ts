import {
  accessSync,
  type BigIntStats,
  constants,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { fileFault, InputError } from '../files/source.js';

/** Writes one line to stderr. Control characters from a file could otherwise drive the terminal. */
export function tell(message: string): void {
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${message.replace(/\p{Cc}+/gu, ' ')}\n`);
}

export const note = (text: string): void => tell(`note: ${text}`);
export const printJson = (value: unknown): void => console.log(JSON.stringify(value, null, 2));

/** Shows how far the work has come: in place on a terminal, and as a line every two seconds in a log. */
export function showProgress(task: string): (done: number, total: number) => void {
  const { isTTY } = process.stderr;
  let shownAt = Number.NEGATIVE_INFINITY;
  return (done: number, total: number): void => {
    if (done < total && performance.now() - shownAt < (isTTY ? 100 : 2000)) return;
    shownAt = performance.now();
    const text = `${task}: ${Math.floor((100 * done) / total)}%`;
    process.stderr.write(isTTY ? `\r\x1b[K${done < total ? text : ''}` : `${text}\n`);
  };
}

/**
 * Checks before any long work that a file can be written, and that it is none of the inputs under any name.
 * Returns a function that writes it whole or not at all.
 */
export function prepareOutput(path: string, inputs: readonly string[]): (text: string | Buffer) => void {
  const find = (name: string): BigIntStats | undefined => statSync(name, { bigint: true, throwIfNoEntry: false });
  let target = path;
  let isDevice = false;
  try {
    const existing = find(path);
    if (existing?.isDirectory() || !/[^/\\]$/.test(path)) throw new InputError(`${path}: is a folder, not a file`);
    if (existing && inputs.map(find).some((input) => input?.ino === existing.ino && input.dev === existing.dev)) {
      throw new InputError(`${path}: is also an input, and would be overwritten. Choose another name for the output`);
    }
    isDevice = existing !== undefined && !existing.isFile();
    if (existing?.isFile()) target = realpathSync(path);
    accessSync(existing ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw fileFault(path, error);
  }
  return (text: string | Buffer): void => {
    const draft = `${target}.${process.pid}.tmp`;
    try {
      writeFileSync(isDevice ? target : draft, text);
      if (!isDevice) renameSync(draft, target);
    } catch (error) {
      if (!isDevice) rmSync(draft, { force: true });
      throw fileFault(path, error);
    }
    tell(`Wrote ${path}`);
  };
}
