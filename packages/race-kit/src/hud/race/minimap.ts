import type { RaceClient } from '../../client/types.js';
import { beside, clamp, type Point } from '../../math.js';
import type { Track } from '../../track/track.js';
import { html, setAttribute, setShown, svg, type Widget } from '../dom.js';

/** The map is 100 units wide and at most as high, with this many clear round the track. */
const MARGIN = 9;

type ToMap = (point: Point) => string;

/** Seen from above, with +x to the right and +z down, so a left turn on the road is one on the map. */
function fit({ stations }: Track): { toMap: ToMap; height: number } {
  const [[left, right], [top, bottom]] = (['x', 'z'] as const).map((axis) => {
    const values = stations.map((station) => station[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  const scale = (100 - 2 * MARGIN) / Math.max(right - left, bottom - top);
  const height = (bottom - top) * scale + 2 * MARGIN;
  // A car predicted far off the track stays in sight, at the edge.
  const place = (offset: number, size: number): string => clamp(size / 2 + offset * scale, 3, size - 3).toFixed(1);
  const toMap: ToMap = ({ x, z }) => `${place(x - (left + right) / 2, 100)} ${place(z - (top + bottom) / 2, height)}`;
  return { toMap, height };
}

function drawRoad({ stations, width }: Track, toMap: ToMap): SVGElement[] {
  const d = `M${stations.map(toMap).join('L')}Z`;
  const startLine = [-width, width].map((side) => toMap(beside(stations[0], side)));
  return [
    svg('path', { class: 'hud-map-edge', d }),
    svg('path', { class: 'hud-map-road', d }),
    svg('path', { class: 'hud-map-start', d: `M${startLine.join('L')}` }),
  ];
}

/** The track, with each car where it is drawn. */
export function createMinimap(client: RaceClient): Widget {
  const road = svg('g');
  const others = svg('g');
  const own = svg('path', { class: 'hud-map-own', d: 'M0 5.5 4-4 0-2-4-4Z' });
  const map = svg('svg', { role: 'img' }, road, others, own);
  const element = html('div', { class: 'hud-map hud-card' }, map);
  let shown: { track: Track; toMap: ToMap } | undefined;

  return {
    element,
    update(): void {
      const { race, car, drawn } = client;
      setShown(element, Boolean(race && car) && race?.phase !== 'results');
      if (!race || !car) return;
      if (shown?.track !== race.track) {
        const { toMap, height } = fit(race.track);
        shown = { track: race.track, toMap };
        map.setAttribute('viewBox', `0 0 100 ${height}`);
        road.replaceChildren(...drawRoad(race.track, toMap));
        map.setAttribute('aria-label', `Map of ${race.track.name}`);
      }
      let count = 0;
      for (const { id, colour } of race.standings) {
        const position = drawn.get(id);
        if (!position) continue;
        const dot = others.children[count++] ?? others.appendChild(svg('circle', { r: 2.8 }));
        setAttribute(dot, 'fill', colour);
        setAttribute(dot, 'transform', `translate(${shown.toMap(position)})`);
      }
      while (others.children.length > count) others.lastChild?.remove();
      const degrees = Math.round((-car.heading * 180) / Math.PI);
      setAttribute(own, 'fill', car.colour);
      setAttribute(own, 'transform', `translate(${shown.toMap(car.position)}) rotate(${degrees})`);
    },
  };
}
