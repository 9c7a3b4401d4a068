import type { Reading } from '../probe/index.js';
import { html, renderOnChange, setAttribute, setShown, setText } from '../widgets/index.js';

/** Only these are in the DOM, however many entities there are. */
const PAGE_SIZE = 10;

interface Column {
  label: string;
  title: string;
  text(reading: Reading): string;
  /** The order under this column, which puts the worst first. */
  compare(a: Reading, b: Reading): number;
}

const IDS = new Intl.Collator('en', { numeric: true });
const warnedFirst = (a: Reading, b: Reading): number =>
  Math.sign(b.warnings.length) - Math.sign(a.warnings.length) || IDS.compare(a.id, b.id);
const highest =
  (figure: 'jitter' | 'age' | 'error'): Column['compare'] =>
  (a, b) =>
    (b[figure] ?? -1e30) - (a[figure] ?? -1e30);

const inMs = (ms: number): string => (Math.abs(ms) < 10_000 ? `${Math.round(ms)} ms` : `${Math.round(ms / 1000)} s`);
const inUnits = (length: number): string => length.toFixed(length < 10 ? 2 : length < 100 ? 1 : 0);

function estimate(value: number | undefined, format: (value: number) => string, isMeasured: boolean): string {
  return value === undefined ? '–' : `${isMeasured ? '' : '≈'}${format(value)}`;
}

const COLUMNS: readonly Column[] = [
  { label: 'Entity', title: 'Those with warnings come first', text: ({ id }) => id, compare: warnedFirst },
  {
    label: 'Rate',
    title: 'Snapshots accepted in a second',
    text: ({ rate }) => `${rate.toFixed(rate < 9.95 ? 1 : 0)} Hz`,
    compare: (a, b) => a.rate - b.rate,
  },
  {
    label: 'Jitter',
    title: 'How much the delay changes from one snapshot to the next',
    text: ({ jitter }) => estimate(jitter, inMs, true),
    compare: highest('jitter'),
  },
  {
    label: 'Age',
    title: 'The draw time less the time of the newest snapshot',
    text: ({ age, hasSharedClock }) => estimate(age, inMs, hasSharedClock),
    compare: highest('age'),
  },
  {
    label: 'Error',
    title: 'The mean distance from the pose to where later snapshots show that the entity was, in the game’s units',
    text: ({ error, hasSharedClock }) => estimate(error, inUnits, hasSharedClock),
    compare: highest('error'),
  },
];

/** Every entity may have the same long warning, so a warning that is not `open` is cut to a line until it is clicked. */
function createRow(open: boolean): { element: HTMLElement; show(reading: Reading | undefined): void } {
  const cells = COLUMNS.map((_, i) => (i === 0 ? html('th', { scope: 'row' }) : html('td')));
  const notes = html('td', { colspan: COLUMNS.length });
  const showWarnings = renderOnChange(notes, (warnings: string[]) =>
    warnings.map((warning) =>
      html('details', { class: 'hud-problem', ...(open && { open: '' }) }, html('summary', {}, warning)),
    ),
  );
  const element = html('tbody', {}, html('tr', {}, ...cells), html('tr', { class: 'warnings' }, notes));
  return {
    element,
    show(reading: Reading | undefined): void {
      setShown(element, reading !== undefined);
      if (!reading) return;
      for (const [i, { text }] of COLUMNS.entries()) setText(cells[i], text(reading));
      setAttribute(cells[0], 'title', reading.id);
      showWarnings(reading.warnings);
    },
  };
}

/** A page of entities. A click on a column's name sorts all of them by it. */
export function createEntityTable(): { element: HTMLElement; show(readings: Reading[]): void } {
  let readings: Reading[] = [];
  let order = COLUMNS[0];
  let page = 0;

  function button(label: string, attributes: Record<string, string>, change: () => void): HTMLButtonElement {
    const made = html('button', { type: 'button', ...attributes }, label);
    made.addEventListener('click', () => {
      change();
      show(readings);
    });
    return made;
  }

  const heads = COLUMNS.map((column) => {
    const sort = (): void => {
      [order, page] = [column, 0];
    };
    return html('th', { scope: 'col' }, button(column.label, { title: column.title }, sort));
  });
  const rows = Array.from({ length: PAGE_SIZE }, (_, i) => createRow(i === 0));
  const previous = button('‹', { 'aria-label': 'Previous page' }, () => page--);
  const next = button('›', { 'aria-label': 'Next page' }, () => page++);
  const range = html('span');
  const pager = html('div', { class: 'pager' }, previous, range, next);
  const empty = html('p', { class: 'hud-note' }, 'No snapshot has reached receive yet.');
  const trust = html('p', { class: 'hud-note' }, '≈ Timed by arrival, so a wrong latency option does not show.');

  function show(latest: Reading[]): void {
    readings = latest.sort((a, b) => order.compare(a, b) || IDS.compare(a.id, b.id));
    const lastPage = Math.max(0, Math.ceil(readings.length / PAGE_SIZE) - 1);
    page = Math.min(page, lastPage);
    const first = page * PAGE_SIZE;
    const shown = readings.slice(first, first + PAGE_SIZE);
    for (const [i, row] of rows.entries()) row.show(shown[i]);
    for (const [i, head] of heads.entries()) setAttribute(head, 'aria-sort', COLUMNS[i] === order ? 'other' : 'none');
    setText(range, `${first + 1}–${first + shown.length} of ${readings.length}`);
    [previous.disabled, next.disabled] = [page === 0, page === lastPage];
    setShown(pager, lastPage > 0);
    setShown(empty, readings.length === 0);
    setShown(
      trust,
      shown.some(({ age, hasSharedClock }) => age !== undefined && !hasSharedClock),
    );
  }

  const table = html('table', {}, html('thead', {}, html('tr', {}, ...heads)), ...rows.map((row) => row.element));
  return { element: html('div', {}, pager, table, empty, trust), show };
}
