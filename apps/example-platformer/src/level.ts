// The level, which the page and the server share. Lengths are in pixels, and y points down.

export interface Place {
  x: number;
  y: number;
}

export const TILE = 32;

/** '#' is solid, and '-' can be jumped through from below. */
export const ROWS = [
  '#                            #',
  '#                            #',
  '#                            #',
  '#                            #',
  '#                            #',
  '#              ########      #',
  '#        ---    ######       #',
  '#                            #',
  '#####                        #',
  '###                          #',
  '#           ----             #',
  '#                            #',
  '#                            #',
  '#       ---       ##         #',
  '#                ####        #',
  '##############################',
  '##############################',
];

export const WIDTH = TILE * ROWS[0].length;
export const HEIGHT = TILE * ROWS.length;

export const LIFT_WIDTH = 96;
export const LIFT_BOTTOM: Place = { x: 864, y: 464 };
export const LIFT_TOP: Place = { x: 784, y: 160 };

/** The middle of the lift's deck. It waits 1.5 s at each end, and travels for 2.5 s. */
export function liftAt(time: number): Place {
  const fromBottom = 4000 - Math.abs((time % 8000) - 4000);
  const share = (1 - Math.cos(Math.PI * Math.min(Math.max((fromBottom - 750) / 2500, 0), 1))) / 2;
  return {
    x: LIFT_BOTTOM.x + share * (LIFT_TOP.x - LIFT_BOTTOM.x),
    y: LIFT_BOTTOM.y + share * (LIFT_TOP.y - LIFT_BOTTOM.y),
  };
}
