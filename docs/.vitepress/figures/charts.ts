import {
  asHtml,
  type Bar,
  bars,
  GREY,
  legend,
  lines,
  ORANGE,
  OURS,
  type Point,
  panels,
  type Ratio,
  ratios,
  type Series,
  VIOLET,
  YELLOW,
} from './draw.js';
import { cellOf, numberOf, type Open, rowOf, type Table } from './results.js';

const LIBRARIES: Series[] = [
  { name: 'Ghostline', colour: OURS },
  { name: 'Colyseus reckon, tuned', colour: VIOLET, dash: '2 3' },
  { name: 'Colyseus reckon, arc step', colour: VIOLET, dash: '8 4' },
  { name: 'Colyseus reckon, straight step', colour: ORANGE, dash: '4 4' },
  { name: 'IEEE 1278.1 algorithm 5', colour: YELLOW, dash: '8 4 2 4' },
  { name: 'geckos interpolation', colour: GREY, dash: '2 4' },
];

/** Each series' row, against the numbers that head the columns. */
const pointsOf = (table: Table, series: Series[], place = 0): Point[] =>
  series.flatMap(({ name }) =>
    table.header.slice(1).map((column) => ({
      series: name,
      x: Number.parseFloat(column),
      y: numberOf(table, rowOf(table, name), column, place),
    })),
  );

const list = (items: string[]): string => `<ul>${items.map((item) => `<li>${asHtml(item)}</li>`).join('')}</ul>`;
const paragraph = (text: string): string => `<p>${asHtml(text)}</p>`;
const lengthOf = ({ parts }: Bar): number => parts.reduce((sum, { value }) => sum + value, 0);

function byLatency(open: Open): string {
  const laps = ['later laps', 'first lap'];
  const tables = laps.map((lap) => open('laps').tables(new RegExp(`^gt7 \\(\\d+\\), ${lap}, no course$`))[0]);
  const figures = [
    ['Error', 'Mean error (m), log scale'],
    ['Roughness', 'Times the real car’s, log scale'],
  ].flatMap(([measure, label], place) => {
    const points = tables.map((table) => pointsOf(table, LIBRARIES, place));
    const values = points.flat().map(({ y }) => y);
    const domain = [Math.min(...values) / 1.5, Math.max(...values) * 1.5];
    const ticks = [0.001, 0.01, 0.1, 1, 10, 100, 1000].filter((tick) => tick >= domain[0] && tick <= domain[1]);
    return laps.map((lap, index) =>
      lines(`${measure}, ${lap}`, LIBRARIES, points[index], {
        x: { type: 'log', label: 'One-way latency (ms), log scale' },
        y: { type: 'log', label, domain, ticks },
      }),
    );
  });
  return legend(LIBRARIES) + panels(figures);
}

/** Ghostline's error over the least of any other library's, in each column. */
export function againstTheBest(table: Table): Ratio[] {
  const ours = rowOf(table, 'Ghostline');
  return table.header.slice(1).map((column) => {
    const rivals = table.rows
      .filter(([name]) => !name.startsWith('Ghostline'))
      .map((row) => numberOf(table, row, column));
    return { row: table.header[0].split(',')[0], column, ratio: numberOf(table, ours, column) / Math.min(...rivals) };
  });
}

function everyCell(open: Open): string {
  const cases = [
    'Matches',
    'Later laps, no course',
    'First lap, no course',
    'Later laps, with a course',
    'First lap, with a course',
  ];
  const grids = cases.map((title) => {
    const tables = open(title === 'Matches' ? 'accuracy' : 'laps').tables(new RegExp(`, ${title}$`, 'i'));
    return ratios(title, tables.flatMap(againstTheBest));
  });
  return panels(grids);
}

function speed(open: Open): string {
  const [table] = open('speed').tables(/^ns per entity per frame$/);
  const figures = table.rows.map((row) => {
    const rows = table.header.slice(1).map(
      (name): Bar => ({
        name,
        label: cellOf(table, row, name),
        parts: [{ value: numberOf(table, row, name), colour: name.startsWith('Ghostline') ? OURS : GREY }],
      }),
    );
    return bars(row[0], table.header[0], rows, Math.max(...rows.map(lengthOf)));
  });
  return panels(figures);
}

function failedClaims(open: Open): string {
  const claims = open('papers').tables(/^On$/);
  const failed = claims.flatMap((table) => {
    const sets = table.rows.filter((row) => cellOf(table, row, 'Verdict') !== 'Holds');
    return sets.length > 0
      ? `${table.caption.replace(/\.$/, '')}. Fails on ${sets.length} of ${table.rows.length} sets.`
      : [];
  });
  const held = claims.length - failed.length;
  return paragraph(`Of ${claims.length} claims, ${held} hold on every set.`) + list(failed);
}

function twin(open: Open): string {
  const [race, trained, core, arc, input, velocity]: Series[] = [
    { name: "The race's twin", colour: OURS, dash: '2 3' },
    { name: 'Motion twin, trained', colour: OURS },
    { name: "Core's predictor", colour: GREY, dash: '6 3' },
    { name: 'Arc', colour: VIOLET, dash: '8 4' },
    { name: 'Repeating the last input', colour: YELLOW, dash: '8 4 2 4' },
    { name: 'Constant velocity', colour: ORANGE, dash: '4 4' },
  ];
  const [onLaps, all] = [
    [trained, core, arc, velocity],
    [race, trained, core, arc, input, velocity],
  ];
  const sets: [string, RegExp, Series[]][] = [
    ['gt7', /^Real laps: gt7/, onLaps],
    ['stk', /^Real laps: stk/, onLaps],
    ['Bot laps: ace', /^Bot laps: ace/, all],
    ['Bot laps: rookie', /^Bot laps: rookie/, all],
  ];
  const points = sets.map(([, caption, series]) => pointsOf(open('twin').tables(caption)[0], series));
  const values = points.flat().map(({ y }) => y);
  const domain = [Math.min(...values) / 1.5, Math.max(...values) * 1.5];
  const figures = sets.map(([title, , series], index) =>
    lines(title, series, points[index], {
      x: { zero: true, label: 'Outage (s)' },
      y: { type: 'log', domain, ticks: [0.1, 0.3, 1, 3, 10, 30], label: 'Mean error (m), log scale' },
    }),
  );
  return legend(all) + panels(figures);
}

function power(open: Open): string {
  const [table] = open('power').tables(/^By radio and variant$/);
  const rowsOf = (variant: string): string[][] => table.rows.filter((row) => cellOf(table, row, 'Variant') === variant);
  // A cell is a mean ± its standard deviation. The pale part of the bar spans that.
  function bar(name: string, row: string[], column: string, colour: string): Bar {
    const [mean, deviation] = [0, 1].map((place) => numberOf(table, row, column, place));
    const parts = [
      { value: Math.max(0, mean - deviation), colour },
      { value: Math.min(mean, deviation) + deviation, colour, opacity: 0.4 },
    ];
    return { name, label: cellOf(table, row, column), parts };
  }
  const geometry = { ...table, rows: rowsOf('Full, geometry only') };
  const figures = rowsOf('Full').map((row) => {
    const [card, ...others] = ['Forced-sleep card', 'Card, 100 ms switch', 'Wi-Fi', 'LTE'].map((radio) =>
      bar(radio, row, radio, OURS),
    );
    const paper = bar("Card, the paper's geometry alone", rowOf(geometry, row[0]), card.name, GREY);
    const title = `${row[0]}: ${cellOf(table, row, 'Important packets missed')} missed`;
    return bars(title, 'Modelled energy saved (%), mean ± standard deviation', [card, paper, ...others], 100);
  });
  return panels(figures);
}

function hardware(open: Open): string {
  const pagesByMachine = new Map<string, string[]>();
  for (const page of ['accuracy', 'papers', 'speed', 'twin']) {
    const [, machine] = open(page).line(/^Measured with (.*)\.$/m);
    pagesByMachine.set(machine, [...(pagesByMachine.get(machine) ?? []), page]);
  }
  return list([...pagesByMachine].map(([machine, pages]) => `${machine}: ${pages.join(', ')}.`));
}

/** What each `<!-- figure: name -->` becomes, as HTML. */
export const CHARTS: Record<string, (open: Open) => string> = {
  'by-latency': byLatency,
  'every-cell': everyCell,
  speed,
  'failed-claims': failedClaims,
  twin,
  power,
  hardware,
};
