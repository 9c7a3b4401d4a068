import uPlot from 'uplot';
import type { ErrorReport, RaceClient } from '../../client/types.js';
import { html, setText, swatch, type Widget } from '../dom.js';
import { formatMetres } from '../format.js';

const SERIES = [
  { key: 'straightLine', label: 'Straight line', colour: '#ff9a52', dash: [5, 3] },
  { key: 'drawn', label: 'As drawn', colour: '#4fe3c1', dash: [] },
] as const;

const SECONDS_SHOWN = 30;
const HEIGHT = 104;

function plotOptions(width: number): uPlot.Options {
  const axis: uPlot.Axis = {
    stroke: '#aab6c8',
    font: '10px system-ui, sans-serif',
    grid: { stroke: '#ffffff18', width: 1 },
    ticks: { show: false },
    gap: 3,
  };
  return {
    width,
    height: HEIGHT,
    padding: [8, 12, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: [-SECONDS_SHOWN, 0] },
      // At least a metre, so that a good link does not blow centimetres up into mountains.
      y: { range: (_plot, _min, max) => [0, Math.max(1, (max ?? 0) * 1.1)] },
    },
    axes: [
      {
        ...axis,
        size: 20,
        gap: 7,
        incrs: [10],
        values: (_, ticks) => ticks.map((tick) => (tick ? `${tick} s` : 'now')),
      },
      { ...axis, size: 38, space: 22, values: (_, ticks) => ticks.map((tick) => `${tick} m`) },
    ],
    series: [
      {},
      ...SERIES.map(({ colour, dash }) => ({
        stroke: colour,
        fill: `${colour}22`,
        dash: [...dash],
        width: 1.5,
        points: { show: false },
      })),
    ],
  };
}

function describeMean(steps: ErrorReport['recent'], key: (typeof SERIES)[number]['key']): string {
  const samples = steps.reduce((sum, step) => sum + step.samples, 0);
  return samples > 0 ? formatMetres(steps.reduce((sum, step) => sum + step[key] * step.samples, 0) / samples) : '–';
}

/** The error of the cars as drawn, beside what straight-line extrapolation would have made of the same snapshots. */
export function createErrorPlot(client: RaceClient, signal: AbortSignal): Widget {
  const frame = html('div', {
    class: 'hud-plot',
    role: 'img',
    'aria-label': 'Position error over the last 30 seconds',
  });
  const means = SERIES.map(() => html('b'));
  const keys = SERIES.map(({ label, colour }, i) => html('span', {}, swatch(colour), `${label} `, means[i]));
  const caption = html('figcaption', {}, `Other cars’ mean error, last ${SECONDS_SHOWN} s`);
  let plot: uPlot | undefined;
  signal.addEventListener('abort', () => plot?.destroy());

  return {
    element: html('figure', {}, caption, html('div', { class: 'hud-legend' }, ...keys.reverse()), frame),
    update(): void {
      const steps = client.errors.recent;
      for (const [i, { key }] of SERIES.entries()) setText(means[i], describeMean(steps, key));

      const width = frame.clientWidth;
      if (width === 0) return;
      plot ??= new uPlot(plotOptions(width), [[], [], []], frame);
      if (plot.width !== width) plot.setSize({ width, height: HEIGHT });
      const newest = steps.at(-1)?.time ?? 0;
      plot.setData([
        steps.map(({ time }) => (time - newest) / 1000),
        ...SERIES.map(({ key }) => steps.map((step) => (step.samples > 0 ? step[key] : null))),
      ]);
    },
  };
}
