import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import Encoding from 'encoding-japanese';
import iconv from 'iconv-lite';

/** What settles a file that could be read in two ways. Each has a flag of the same name on the command line. */
export interface ReadOptions {
  /** What each column of a CSV holds, in order, in place of its header. `'-'` skips one. */
  columns?: readonly string[];
  /** The decimal mark. Default: told from the numbers, or an error if they could be read both ways. */
  decimal?: 'point' | 'comma';
  /** The unit of the time column. Default: told from its heading, the velocities or the size of its steps. */
  timeUnit?: 's' | 'ms';
  /** Receives a sentence for each guess made and each thing left out. */
  onNote?: (note: string) => void;
  /** Is told now and then how much has been read, out of how much: lines of one file, or files of `loadMatches`. */
  onProgress?: (done: number, total: number) => void;
}

/** A file's text, with `\n` or `\r\n` line ends, and the name to call it by. */
export interface Source {
  name: string;
  text: string;
}

/** Tells the user of a guess, or of something left out. */
export type Note = (text: string) => void;

/** A fault in what the user gave, not in the program. Its message names the cause in one line. */
export class InputError extends Error {
  override name = 'InputError';
}

/** The file holds nothing of the kind wanted, rather than a damaged one. */
export class NoDataError extends InputError {}

export const faultIn = ({ name }: Source, cause: string, line?: number): InputError =>
  new InputError(`${name}${line === undefined ? '' : `, line ${line}`}: ${cause}`);

export const noDataIn = (source: Source, cause: string, line?: number): NoDataError =>
  new NoDataError(faultIn(source, cause, line).message);

/** Text from a file, cut short and escaped for a message. */
export const quote = (text: string): string => JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);

/** Some names from a file, for a message. */
export const quoteAll = (texts: readonly string[]): string =>
  texts.slice(0, 8).map(quote).join(', ') + (texts.length > 8 ? ', …' : '');

const MOST_BYTES = 256 * 2 ** 20;
const NOT_TEXT = 'is not a text file. Unzip a KMZ or SVGZ; save others as UTF-8 text or CSV';
const CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EISDIR: 'is a folder, not a file',
  EACCES: 'permission denied',
  ENOSPC: 'the disk is full',
};

export function fileFault(path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new InputError(`${path}: ${CAUSES[code] ?? message}`, { cause: error });
}

/** Reads in pieces, as a pipe does not tell its size. */
function readBytes(path: string): Buffer {
  const tooLarge = new InputError(`${path}: is larger than the limit of 256 MB`);
  const file = openSync(path, 'r');
  try {
    if (fstatSync(file).size > MOST_BYTES) throw tooLarge;
    const buffer = Buffer.alloc(2 ** 20);
    const pieces: Buffer[] = [];
    for (let total = 0; total <= MOST_BYTES; ) {
      const count = readSync(file, buffer);
      if (count === 0) return Buffer.concat(pieces);
      pieces.push(Buffer.from(buffer.subarray(0, count)));
      total += count;
    }
    throw tooLarge;
  } finally {
    closeSync(file);
  }
}

/** What is not Unicode is most likely from Excel on Windows. */
const decode = (bytes: Buffer): string =>
  iconv.decode(bytes, Encoding.detect(bytes, ['UTF16LE', 'UTF16BE', 'UTF8']) || 'windows-1252');

export function openSource(name: string): Source {
  try {
    // CRLF is left alone, as changing it would copy the whole text.
    const source = { name, text: decode(readBytes(name)).replace(/\r\r\n|\r(?!\n)/g, '\n') };
    if (source.text.includes('\0')) throw faultIn(source, NOT_TEXT);
    if (source.text.trim() === '') throw noDataIn(source, 'is empty');
    return source;
  } catch (error) {
    throw fileFault(name, error);
  }
}

/** Throws if there are more than `most`. */
export function countLines(source: Source, most: number): number {
  const { text } = source;
  let count = text.endsWith('\n') ? 0 : 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  if (count > most) throw faultIn(source, `has ${count} lines, over the limit of ${most}. Split it`);
  return count;
}
