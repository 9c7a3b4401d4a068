export type Triple = [x: number, y: number, z: number];

/** A cut across a loft: where it is, its lowest and highest points, and its half widths at those. */
export type Section = [z: number, bottom: number, top: number, lowerHalfWidth: number, upperHalfWidth: number];

/** A solid round its own middle. A cylinder stands on y, and is a cone if its `top` radius is 0. */
type Shape =
  | { shape: 'box'; size: Triple }
  | { shape: 'cylinder'; top: number; bottom: number; height: number; sides: number; open?: boolean; onSide?: boolean }
  | { shape: 'ball'; radius: number; faces: 8 | 20 }
  | { shape: 'loft'; sections: Section[] };

/** A piece of a model, with flat faces of one `#rrggbb` colour. Lengths are in metres. */
export type Part = Shape & { at: Triple; colour: string };

/** The unit direction towards the sun. */
export const SUN = { x: 0.501, y: 0.751, z: 0.43 } as const;

export const box = (size: Triple, at: Triple, colour: string): Part => ({ shape: 'box', size, at, colour });

export function cone(radius: number, height: number, sides: number, at: Triple, colour: string): Part {
  return { shape: 'cylinder', top: 0, bottom: radius, height, sides, open: true, at, colour };
}

/**
 * Makes a loft of a box that is 2 by 2 across, with one unit of length and one ring of vertices for each step between
 * sections. It moves each vertex, in place, onto its section.
 */
export function bendOntoSections(positions: { length: number; [index: number]: number }, sections: Section[]): void {
  for (let i = 0; i < positions.length; i += 3) {
    const [z, bottom, top, lower, upper] = sections[Math.round(positions[i + 2] + (sections.length - 1) / 2)];
    const isTop = positions[i + 1] > 0;
    positions[i] *= isTop ? upper : lower;
    positions[i + 1] = isTop ? top : bottom;
    positions[i + 2] = z;
  }
}
