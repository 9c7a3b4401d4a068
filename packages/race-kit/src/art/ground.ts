import type { Placement, Point } from '../math.js';
import type { Dressing } from '../track/dressing.js';
import type { Track } from '../track/track.js';
import { SUN } from './parts.js';

const GRASS = ['#62a844', '#5a9f3f'];
const ASPHALT = ['#484c55', '#454952'];
const WHITE = '#f2f2ee';
const MOWN_STRIPE = 14;
/** Metres of grass beyond the road's bounds: enough to end in the haze. */
const MEADOW = 700;

/** The point so many metres to the left of a place, and ahead of it. */
function offset({ x, z, heading }: Placement, left: number, ahead = 0): Point {
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
  return { x: x + left * cos + ahead * sin, z: z - left * sin + ahead * cos };
}

/** Flat shapes, each painted over those before it. */
class Painting {
  readonly positions: number[] = [];
  readonly colours: string[] = [];

  polygon(corners: readonly Point[], colour: string): void {
    for (let i = 2; i < corners.length; i++) {
      for (const { x, z } of [corners[0], corners[i - 1], corners[i]]) {
        this.positions.push(x, 0, z);
        this.colours.push(colour);
      }
    }
  }

  rectangle(place: Placement, left: number, ahead: number, width: number, length: number, colour: string): void {
    const corner = (across: number, along: number): Point =>
      offset(place, left + across * width, ahead + along * length);
    this.polygon([corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)], colour);
  }

  /** A band along the track between two offsets from its centre line, left out where it has no colour. */
  band({ stations }: Track, from: number, to: number, colourAt: (station: number) => string | false): void {
    for (const [i, here] of stations.entries()) {
      const next = stations[(i + 1) % stations.length];
      const colour = colourAt(i);
      if (colour) this.polygon([offset(here, from), offset(next, from), offset(next, to), offset(here, to)], colour);
    }
  }
}

function paintGrass(painting: Painting, { bounds: { min, max }, props }: Dressing): void {
  const length = max.z - min.z + 2 * MEADOW;
  for (let x = min.x - MEADOW, stripe = 0; x < max.x + MEADOW; x += MOWN_STRIPE, stripe++) {
    painting.rectangle({ x, z: min.z - MEADOW, heading: 0 }, 0, 0, MOWN_STRIPE, length, GRASS[stripe % 2]);
  }
  for (const { kind, x, z, radius } of props) {
    if (kind !== 'tree') continue;
    const centre = { x: x - SUN.x * radius * 1.4, z: z - SUN.z * radius * 1.4 };
    const outline = Array.from({ length: 7 }, (_, i) => offset({ ...centre, heading: (i / 7) * 2 * Math.PI }, radius));
    painting.polygon(outline, '#448235');
  }
}

function paintRoad(painting: Painting, track: Track, { kerbs }: Dressing): void {
  const half = track.width / 2;
  // From the outside in, so that at a crossing each road's asphalt covers the other's verges and edge lines.
  for (const side of [-1, 1]) painting.band(track, side * half, side * (half + 2.2), () => '#a9ab68');
  for (const side of [-1, 1]) painting.band(track, side * half, side * (half - 0.35), () => WHITE);
  painting.band(track, 0.35 - half, half - 0.35, (i) => ASPHALT[Math.floor(i / 4) % 2]);
  painting.band(track, -0.12, 0.12, (i) => i % 6 > 3 && i < track.stations.length - 28 && '#c9cac8');
  for (const { corners, red } of kerbs) painting.polygon(corners, red ? '#dc3a34' : WHITE);
}

function paintStart(painting: Painting, { width }: Track, { startLine, grid }: Dressing): void {
  const square = width / 16;
  for (let i = 0; i < 48; i++) {
    const [column, row] = [i % 16, Math.floor(i / 16)];
    const colour = (column + row) % 2 ? WHITE : '#17181c';
    painting.rectangle(startLine, (column - 8) * square, (row - 1.5) * square, square, square, colour);
  }
  for (const slot of grid) {
    painting.rectangle(slot, -1.4, 2.5, 2.8, 0.2, WHITE);
    for (const left of [-1.4, 1.25]) painting.rectangle(slot, left, 1.2, 0.15, 1.3, WHITE);
  }
}

/** The grass, the road and all their markings, as triangles to draw in order. Each vertex has one `#rrggbb` colour. */
export function paintGround(track: Track, dressing: Dressing): { positions: number[]; colours: string[] } {
  const painting = new Painting();
  paintGrass(painting, dressing);
  paintRoad(painting, track, dressing);
  paintStart(painting, track, dressing);
  return painting;
}
