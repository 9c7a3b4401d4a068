import { escapeMarkdown, fillMarkers, toTable } from '../page.js';
import type { Claim, Finding } from './claim.js';

export interface Result {
  claim: Claim;
  findings: Finding[];
}

const NOT_MEASURED = 'Not measured: its data is absent.';

const titleOf = ({ source, statement, isTarget }: Claim): string =>
  `${source}${isTarget ? ', our target' : ''}: ${statement}`;

export const missesTarget = ({ claim, findings }: Result): boolean =>
  claim.isTarget && findings.some(({ holds }) => !holds);

export function toText({ claim, findings }: Result): string {
  const width = Math.max(...findings.map(({ on }) => on.length));
  const lines = findings.map(
    ({ on, measurements, holds }) => `${holds ? 'holds' : 'FAILS'}  ${on.padEnd(width)}  ${measurements}`,
  );
  return [titleOf(claim), ...(lines.length > 0 ? lines : [NOT_MEASURED]).map((line) => `  ${line}`), ''].join('\n');
}

function toMarkdown({ claim, findings }: Result): string {
  const rows = findings.map(({ on, measurements, holds }) => [on, measurements, holds ? 'Holds' : '**Fails**']);
  const table = toTable([['On', 'Figures', 'Verdict'], ...rows]);
  return `**${escapeMarkdown(titleOf(claim))}**\n\n${rows.length > 0 ? table : NOT_MEASURED}`;
}

/** Replaces what stands between a page's markers with the papers' own claims. The rest of the page stays. */
export function fillPage(page: string, results: readonly Result[], footer: string): string {
  const claims = results.filter(({ claim }) => !claim.isTarget);
  return fillMarkers(page, 'bench:papers', [...claims.map(toMarkdown), footer]);
}
