export const WIDTH = 800;
export const HEIGHT = 450;
/** Pixels a second. */
export const SPEED = 120;
/** The ms between positions, while a walker moves. */
export const INTERVAL = 100;

export interface Place {
  x: number;
  y: number;
}

export interface Move extends Place {
  /** In ms, on the sender's own clock. */
  time: number;
}

export interface ToServer {
  move(move: Move): void;
}

export interface ToClient {
  move(id: string, move: Move): void;
  leave(id: string): void;
  /** The one-way delay between a player and the server, in ms. */
  delay(id: string, ms: number): void;
  probe(answer: () => void): void;
}

/** Villagers walk round these blocks. */
export const BLOCKS = [
  { x: 70, y: 80, width: 240, height: 290 },
  { x: 310, y: 80, width: 420, height: 150 },
  { x: 470, y: 230, width: 260, height: 140 },
];

/** A villager goes clockwise, and rests for a second at the end of each round. */
export function villagerAt(index: number, time: number): Place {
  const { x, y, width, height } = BLOCKS[index];
  const walked = ((SPEED * time) / 1000) % (2 * (width + height) + SPEED);
  const along = (start: number, length: number): number => Math.min(Math.max(walked - start, 0), length);
  return {
    x: x + along(0, width) - along(width + height, width),
    y: y + along(width, height) - along(2 * width + height, height),
  };
}
