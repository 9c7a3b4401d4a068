import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';

const document = parseHTML('<html></html>').document;
/** A panel fits a phone at this size, and two stand side by side on anything wider. */
const WIDTH = 330;

export interface Series {
  name: string;
  colour: string;
  /** Tells the line from the others without its colour. */
  dash?: string;
}

export interface Point {
  series: string;
  x: number;
  y: number;
}

export interface Bar {
  name: string;
  label: string;
  parts: { value: number; colour: string; opacity?: number }[];
}

export interface Ratio {
  row: string;
  column: string;
  ratio: number;
}

export const [OURS, ORANGE, VIOLET, YELLOW] = [0, 1, 2, 3].map((index) => `var(--live-ghost-${index})`);
export const GREY = 'var(--vp-c-text-3)';

export const asHtml = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function panel(title: string, options: Plot.PlotOptions): string {
  const svg = Plot.plot({ document, width: WIDTH, className: 'chart', ariaLabel: title, ...options });
  // Vue drops a style element from a page, so the theme has these rules.
  svg.querySelector('style')?.remove();
  svg.setAttribute('role', 'img');
  const markup = svg.outerHTML.replace(/(\.\d\d)\d{6,}/g, '$1');
  return `<figure><figcaption>${asHtml(title)}</figcaption>${markup}</figure>`;
}

export const panels = (figures: string[]): string => `<div class="chart-panels">${figures.join('')}</div>`;

export function legend(series: Series[]): string {
  const keys = series.map(
    ({ name, colour, dash = 'none' }) =>
      `<li><svg width="28" height="10" aria-hidden="true"><path d="M0 5H28" stroke="${colour}" stroke-width="3" stroke-dasharray="${dash}"/></svg>${asHtml(name)}</li>`,
  );
  return `<ul class="chart-legend">${keys.join('')}</ul>`;
}

export function lines(
  title: string,
  series: Series[],
  points: Point[],
  axes: Pick<Plot.PlotOptions, 'x' | 'y'>,
): string {
  return panel(title, {
    height: 260,
    marginTop: 28,
    marginBottom: 38,
    x: { ticks: [...new Set(points.map(({ x }) => x))], tickFormat: String, labelArrow: 'none', inset: 6, ...axes.x },
    y: { grid: true, labelArrow: 'none', tickFormat: String, ...axes.y },
    marks: [...series].reverse().flatMap(({ name, colour, dash }) => {
      const own = points.filter((point) => point.series === name);
      return [
        Plot.line(own, { x: 'x', y: 'y', stroke: colour, strokeWidth: dash ? 1.75 : 2.75, strokeDasharray: dash }),
        Plot.dot(own, { x: 'x', y: 'y', fill: colour, r: 3, title: ({ y }: Point) => `${name}: ${y}` }),
      ];
    }),
  });
}

/** Bars from zero to at most `most`. Each has its name above it, where a long one fits on a phone. */
export function bars(title: string, unit: string, rows: Bar[], most: number): string {
  const parts = rows.flatMap(({ name, parts }) => parts.map((part) => ({ name, opacity: 1, ...part })));
  const caption = { y: 'name', dy: -9 };
  return panel(title, {
    height: 36 * rows.length + 42,
    marginTop: 4,
    marginLeft: 6,
    marginBottom: 38,
    x: { domain: [0, most], nice: true, ticks: 4, label: unit, labelArrow: 'none' },
    y: { domain: rows.map(({ name }) => name), axis: null, padding: 0 },
    color: { type: 'identity' },
    opacity: { type: 'identity' },
    marks: [
      Plot.barX(parts, { x: 'value', y: 'name', fill: 'colour', fillOpacity: 'opacity', insetTop: 18, insetBottom: 6 }),
      Plot.text(rows, { ...caption, text: 'name', frameAnchor: 'left' }),
      Plot.text(rows, { ...caption, text: 'label', frameAnchor: 'right', fontWeight: 600 }),
    ],
  });
}

/** A grid of our figure over a rival's. A loss and a win by the same factor are shaded equally. */
export function ratios(title: string, cells: Ratio[]): string {
  const rows = [...new Set(cells.map(({ row }) => row))];
  const place = { x: 'column', y: 'row' };
  return panel(title, {
    height: 30 * rows.length + 24,
    marginTop: 24,
    marginLeft: Math.max(80, 6.5 * Math.max(...rows.map((row) => row.length))),
    marginRight: 0,
    marginBottom: 0,
    x: {
      domain: [...new Set(cells.map(({ column }) => column))],
      axis: 'top',
      label: null,
      tickSize: 0,
      padding: 0.05,
    },
    y: { domain: rows, label: null, tickSize: 0 },
    color: { type: 'identity' },
    opacity: { type: 'identity' },
    marks: [
      Plot.cell(cells, {
        ...place,
        fill: ({ ratio }: Ratio) => (ratio > 1 ? ORANGE : OURS),
        fillOpacity: ({ ratio }: Ratio) => Math.min(0.55, 0.15 + 0.25 * Math.abs(Math.log(ratio))),
        rx: 3,
      }),
      Plot.text(cells, { ...place, text: ({ ratio }: Ratio) => `${ratio > 1 ? '▲ ' : ''}${ratio.toFixed(2)}` }),
    ],
  });
}
