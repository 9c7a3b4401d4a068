import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';

/** npm runs scripts in the root, but a path is meant from where it was typed. */
export const fromCaller = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);

/** The names in a flag's list, or all that it takes if it was not given. */
export function chooseFrom(all: readonly string[], flag: string, list: string | undefined): readonly string[] {
  const chosen = list?.split(',') ?? all;
  const unknown = chosen.find((name) => !all.includes(name));
  if (unknown !== undefined) throw new Error(`${flag} takes ${all.join(', ')}, but not "${unknown}".`);
  return chosen;
}

export const describeMachine = (): string =>
  `Measured with Node ${process.versions.node} on ${cpus()[0]?.model.trim() ?? process.arch}.`;

/** Replaces what stands between a page's markers for `command`. The rest of the page stays. */
export function fillMarkers(page: string, command: string, blocks: readonly string[]): string {
  const [start, end] = [`<!-- ${command} -->`, `<!-- /${command} -->`];
  const from = page.indexOf(start);
  const to = page.indexOf(end, from);
  if (from < 0 || to < 0) throw new Error(`The page for --markdown needs the lines ${start} and ${end}.`);
  return [page.slice(0, from) + start, ...blocks, page.slice(to)].join('\n\n');
}

/** Gives the function that fills the page. One that cannot be filled is refused now, before minutes are spent. */
export function openPage(path: string, command: string): (blocks: readonly string[]) => void {
  const file = fromCaller(path);
  const filled = (blocks: readonly string[]): string => fillMarkers(readFileSync(file, 'utf8'), command, blocks);
  filled([]);
  return (blocks: readonly string[]): void => writeFileSync(file, filled([...blocks, describeMachine()]));
}

export const escapeMarkdown = (text: string): string => text.replace(/[|<>{}\\]/g, '\\$&');

/** A Markdown table whose first row is its header, padded so that it reads well in a terminal too. */
export function toTable(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(escapeMarkdown));
  const widths = cells[0].map((_, column) => Math.max(3, ...cells.map((row) => row[column].length)));
  return [cells[0], widths.map((width) => '-'.repeat(width)), ...cells.slice(1)]
    .map((row) => `| ${row.map((text, column) => text.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}

/** Runs a command's `main`, which gives the exit status. An error is printed plainly, with status 2. */
export async function runCommand(main: () => number | Promise<number>): Promise<void> {
  try {
    process.exitCode = await main();
  } catch (error) {
    console.error((error as Error).message);
    process.exitCode = 2;
  }
}
