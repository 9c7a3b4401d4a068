import type { Area, AreaLayout, Point, Portal } from '@ghostline/power';
import type { Dice } from '../scenario.js';

const COLUMNS = 5;
const ROWS = 4;
/** A room is this many tiles square, and a door is one tile wide. */
const TILES = 5;
const TILE = 80;
const ROOM = TILES * TILE;

interface Door {
  rooms: [number, number];
  /** Along the wall, in tiles. */
  place: number;
}

export interface Rooms {
  centres: Point[];
  layout: AreaLayout;
  /** Where to head next, on a way through the fewest doors. */
  waypoint(from: Point, to: Point): Point;
  /** By the walls themselves, with no use of the areas. */
  sees(a: Point, b: Point): boolean;
}

const roomAt = ({ x, y }: Point): number => Math.floor(y / ROOM) * COLUMNS + Math.floor(x / ROOM);
const cornerOf = (room: number): Point => ({ x: (room % COLUMNS) * ROOM, y: Math.floor(room / COLUMNS) * ROOM });

/** Cuts the rooms into tiles. Each tile is an area, and each room a cluster. */
function layOut(isOpen: (a: Point, b: Point) => boolean): AreaLayout {
  const [width, height] = [COLUMNS * TILES, ROWS * TILES];
  const areas: Area[] = [];
  const portals: Portal[] = [];
  for (let i = 0; i < width * height; i++) {
    const at = (dx: number, dy: number): Point => ({
      x: ((i % width) + dx) * TILE,
      y: (Math.floor(i / width) + dy) * TILE,
    });
    const centre = at(0.5, 0.5);
    areas.push({ corners: [at(0, 0), at(1, 0), at(1, 1), at(0, 1)], cluster: roomAt(centre) });
    if (i % width > 0 && isOpen(centre, at(-0.5, 0.5)))
      portals.push({ between: [i, i - 1], ends: [at(0, 0), at(0, 1)] });
    if (i >= width && isOpen(centre, at(0.5, -0.5)))
      portals.push({ between: [i, i - width], ends: [at(0, 0), at(1, 0)] });
  }
  return { areas, portals };
}

/** Twenty rooms, with a door at a random place in every inner wall. */
export function buildRooms(dice: Dice): Rooms {
  const rooms = Array.from({ length: COLUMNS * ROWS }, (_, room) => room);
  const doors = rooms.flatMap((room) => {
    const beyond = [...(room % COLUMNS > 0 ? [room - 1] : []), ...(room >= COLUMNS ? [room - COLUMNS] : [])];
    return beyond.map((other): Door => ({ rooms: [room, other], place: Math.floor(dice.between(0, TILES)) }));
  });
  const doorBetween = (a: number, b: number): Door | undefined =>
    doors.find((door) => door.rooms.includes(a) && door.rooms.includes(b));

  function passes(a: Point, b: Point, across: 'x' | 'y', along: 'x' | 'y'): boolean {
    const [low, high] = [Math.min(a[across], b[across]), Math.max(a[across], b[across])];
    for (let wall = (Math.floor(low / ROOM) + 1) * ROOM; wall <= high; wall += ROOM) {
      const at = a[along] + ((b[along] - a[along]) * (wall - a[across])) / (b[across] - a[across]);
      const beside = (offset: number): number =>
        roomAt(across === 'x' ? { x: wall + offset, y: at } : { x: at, y: wall + offset });
      if (doorBetween(beside(-1), beside(1))?.place !== Math.floor((at % ROOM) / TILE)) return false;
    }
    return true;
  }
  const sees = (a: Point, b: Point): boolean => passes(a, b, 'x', 'y') && passes(a, b, 'y', 'x');

  function waypoint(from: Point, to: Point): Point {
    const [here, there] = [roomAt(from), roomAt(to)];
    if (here === there) return to;
    const dx = cornerOf(there).x - cornerOf(here).x;
    const dy = cornerOf(there).y - cornerOf(here).y;
    const goesAcross = Math.abs(dx) >= Math.abs(dy);
    const next = here + (goesAcross ? Math.sign(dx) : Math.sign(dy) * COLUMNS);
    const along = ((doorBetween(here, next)?.place ?? 0) + 0.5) * TILE;
    const { x, y } = cornerOf(Math.max(here, next));
    const beyond = (distance: number): Point =>
      goesAcross
        ? { x: x + Math.sign(dx) * distance, y: y + along }
        : { x: x + along, y: y + Math.sign(dy) * distance };
    return sees(from, beyond(10)) ? beyond(10) : beyond(-10);
  }

  const centres = rooms.map(cornerOf).map(({ x, y }) => ({ x: x + ROOM / 2, y: y + ROOM / 2 }));
  return { centres, layout: layOut(sees), waypoint, sees };
}
