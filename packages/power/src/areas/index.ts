// A level's walls, as convex areas joined by portals. `layout.ts` checks a layout, and `along.ts` makes one for a
// track. `visibility.ts` works out once which areas can see which: the potentially visible sets. `map.ts` holds those,
// and finds the areas that a player could walk to in time.
export { areasAlong } from './along.js';
export type { Area, AreaLayout, Portal } from './layout.js';
export type { AreaMap } from './map.js';
export { createAreaMap } from './map.js';
