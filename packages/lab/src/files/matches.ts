import { readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { smallest } from '../maths.js';
import type { Match } from '../replay/run.js';
import type { PackedRun } from './packed-run.js';
import { type RunFile, readRunFile } from './runs.js';
import { fileFault, InputError, NoDataError, type ReadOptions } from './source.js';
import { UNUSED_COLUMNS } from './table.js';

/** The files of one match. */
export interface MatchFiles {
  /** A folder, or the only file. */
  path: string;
  files: string[];
}

export interface PackedMatch {
  name: string;
  runs: PackedRun[];
}

export const unpackMatch = ({ name, runs }: PackedMatch): Match => ({ name, runs: runs.map((run) => run.unpack()) });

const CSV = /\.[ct]sv$/i;
const byName = new Intl.Collator('en', { numeric: true }).compare;

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch (error) {
    throw fileFault(path, error);
  }
}

/** `seen` holds real paths, so that a link back to a parent folder ends the search. */
function searchFolder(path: string, seen: Set<string>): MatchFiles[] {
  try {
    if (seen.has(realpathSync(path))) return [];
    seen.add(realpathSync(path));
    const entries = readdirSync(path)
      .filter((name) => !name.startsWith('.'))
      .sort(byName)
      .map((name) => join(path, name));
    const folders = entries.filter((entry) => statSync(entry, { throwIfNoEntry: false })?.isDirectory());
    const files = entries.filter((entry) => CSV.test(entry) && !folders.includes(entry));
    return [...(files.length > 0 ? [{ path, files }] : []), ...folders.flatMap((folder) => searchFolder(folder, seen))];
  } catch (error) {
    throw fileFault(path, error);
  }
}

/** Which files make up each match, without reading them. A match that is named twice comes once. */
export function findMatches(paths: readonly string[]): MatchFiles[] {
  const found = paths.flatMap((path) => {
    if (!isFolder(path)) return { path, files: [path] };
    const matches = searchFolder(path, new Set());
    if (matches.length === 0) throw new InputError(`${path}: holds no .csv or .tsv file, nor does any folder in it`);
    return matches;
  });
  // A pipe has no real path.
  const keys = found.map(({ path }) => (isFolder(path) ? realpathSync(path) : resolve(path)));
  return found.filter((_, i) => keys.indexOf(keys[i]) === i);
}

/** Each file's times start at 0 as read. This restores the offsets between the files. */
function onOneClock(folder: string, files: readonly RunFile[]): PackedMatch {
  const name = basename(resolve(folder));
  const origin = smallest(files.map(({ start }) => start));
  for (const { start, runs } of files) {
    for (const run of runs) {
      run.name = `${name}/${run.name}`;
      run.retime((time) => time + (start - origin));
    }
  }
  return { name, runs: files.flatMap(({ runs }) => runs) };
}

export function readMatches(paths: readonly string[], options: ReadOptions): PackedMatch[] {
  const found = findMatches(paths);
  const total = found.flatMap(({ files }) => files).length;
  const skipped: NoDataError[] = [];
  const unusedColumns = new Set<string>();
  let done = 0;

  /** The files of a game all have the same columns, and one note of those is enough. */
  function onNote(note: string): void {
    const columns = note.split(UNUSED_COLUMNS)[1];
    if (!unusedColumns.has(columns)) options.onNote?.(note);
    if (columns) unusedColumns.add(columns);
  }

  function read(file: string): RunFile[] {
    const onProgress = (line: number, lines: number): void => options.onProgress?.(done + line / lines, total);
    try {
      return [readRunFile(file, { ...options, onNote, onProgress })];
    } catch (error) {
      // A folder, or a shell's `*`, also brings lists of players and licences. A CSV given by name must hold a run.
      if (!(error instanceof NoDataError) || (paths.includes(file) && CSV.test(file))) throw error;
      skipped.push(error);
      return [];
    } finally {
      done++;
      if (total > 1) options.onProgress?.(done, total);
    }
  }

  const matches = found.flatMap(({ path, files }): PackedMatch[] => {
    const loaded = files.flatMap(read);
    if (loaded.length === 0) return [];
    return [files[0] === path ? { name: basename(path), runs: loaded[0].runs } : onOneClock(path, loaded)];
  });
  if (matches.length === 0 && skipped.length > 0) throw skipped[0];
  for (const { message } of skipped) options.onNote?.(`left out ${message}`);
  return matches;
}

/**
 * Reads files and folders as matches. A file is one match, of all the entities in it. The CSVs of a folder are one
 * match together, and each folder inside it is another. Times come back in ms from each match's earliest.
 *
 * @example
 * const [first, second] = loadMatches(['recordings/final', 'practice.csv']);
 */
export function loadMatches(paths: readonly string[], options: ReadOptions = {}): Match[] {
  return readMatches(paths, options).map(unpackMatch);
}
