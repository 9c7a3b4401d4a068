import type { Course, Vec3 } from '@ghostline/core';
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import type { Result } from '../compare/compare.js';
import { AXES, distance, flattestAxis, largest, mean, smallest } from '../maths.js';
import type { Frame } from '../replay/types.js';

/** What one candidate drew. */
export interface Series {
  colour: string;
  frames: readonly Frame[];
}

const HALF_WIDTH = 540;
const HEIGHT = 420;
const MOST_PATH_POINTS = 2500;
const TIME_BINS = 400;
/** A logarithmic axis cannot show 0. */
const LEAST_SHOWN = 1e-4;

/** Charts hold no text from the user's files, so their markup can go into the page as it is. */
function draw(description: string, options: Plot.PlotOptions): string {
  const { document } = parseHTML('<html></html>');
  const chart = Plot.plot({ document, width: HALF_WIDTH, height: HEIGHT, ...options });
  chart.setAttribute('role', 'img');
  chart.setAttribute('aria-label', description);
  return chart.outerHTML;
}

function thin<Item>(items: readonly Item[]): Item[] {
  const stride = Math.ceil(items.length / MOST_PATH_POINTS);
  return items.filter((_, i) => i % stride === 0);
}

export function drawPaths(
  series: readonly Series[],
  course: Course | undefined,
  up: readonly number[] = [0, 1, 0],
): string {
  const truth = series[0].frames.map((frame) => frame.truth);
  const road = course ? thin(course.points).concat(course.closed ? course.points[0] : []) : [];
  const everything = [...truth, ...road, ...series.flatMap(({ frames }) => frames.map(({ drawn }) => drawn))];
  const depth = flattestAxis([...truth, ...road]);
  const [across, down] = AXES.filter((axis) => axis !== depth);
  const [xs, ys] = [across, down].map((axis) => everything.map((point) => point[axis]));
  const pixels =
    (1 / 1.08) * Math.min(HALF_WIDTH / (largest(xs) - smallest(xs)), HEIGHT / (largest(ys) - smallest(ys)), 1e9);
  const around = (values: number[], size: number): number[] =>
    [-1, 1].map((side) => (smallest(values) + largest(values) + (side * size) / pixels) / 2);
  const line = (points: readonly (Vec3 | undefined)[], style: Plot.LineOptions): Plot.Line =>
    Plot.line(points, { x: (point) => point?.[across], y: (point) => point?.[down], ...style });
  const pathOf = (frames: readonly Frame[], key: 'drawn' | 'truth'): (Vec3 | undefined)[] =>
    thin(frames).map((frame) => (frame.teleporting ? undefined : frame[key]));
  return draw('The true path, and the paths that were drawn', {
    margin: 0,
    x: { axis: null, domain: around(xs, HALF_WIDTH) },
    y: { axis: null, domain: around(ys, HEIGHT), reverse: !(up[AXES.indexOf(down)] > 0) },
    marks: [
      line(road, { stroke: 'var(--road)', strokeWidth: pixels * mean(road.map(({ width }) => width ?? 0)) || 8 }),
      ...series
        .toReversed()
        .map(({ frames, colour }) => line(pathOf(frames, 'drawn'), { stroke: colour, strokeWidth: 1.4 })),
      line(pathOf(series[0].frames, 'truth'), { stroke: 'currentColor', strokeWidth: 0.8, strokeDasharray: '2 4' }),
    ],
  });
}

export function drawErrors(series: readonly Series[]): string {
  const marks = series.toReversed().map(({ frames, colour }) => {
    const size = Math.ceil(frames.length / TIME_BINS);
    const points = Array.from({ length: Math.ceil(frames.length / size) }, (_, i) => {
      const bin = frames.slice(i * size, (i + 1) * size);
      const errors = bin.filter(({ teleporting }) => !teleporting).map(({ drawn, truth }) => distance(drawn, truth));
      return [bin[0].time / 1000, mean(errors)];
    });
    return Plot.line(points, { stroke: colour, strokeWidth: 1.4 });
  });
  return draw('Error over time', {
    width: 2 * HALF_WIDTH,
    height: 280,
    marginBottom: 40,
    marginTop: 28,
    x: { label: 'Time (s)' },
    y: { label: 'Error', grid: true, zero: true, nice: true },
    marks,
  });
}

export function drawTradeOff(ranking: readonly Result[], colourOf: (result: Result) => string): string {
  const place = {
    x: ({ measures }: Result): number => Math.max(measures.roughness, LEAST_SHOWN),
    y: ({ measures }: Result): number => Math.max(measures.meanError, LEAST_SHOWN),
  };
  const worstFirst = ranking.toReversed();
  const rank = (result: Result): string => `${ranking.indexOf(result) + 1}`;
  const scale = { type: 'log', grid: true, inset: 18, ticks: 5, tickFormat: '~g' } as const;
  return draw('Error against roughness', {
    marginLeft: 48,
    marginBottom: 40,
    marginTop: 28,
    x: { ...scale, label: 'Roughness' },
    y: { ...scale, label: 'Mean error' },
    color: { type: 'identity' },
    marks: worstFirst.flatMap((result) => [
      Plot.dot([result], { ...place, r: 10, fill: colourOf(result), stroke: 'var(--card)' }),
      Plot.text([result], { ...place, text: rank, fill: 'var(--card)', fontWeight: 700, fontSize: 11 }),
    ]),
  });
}
