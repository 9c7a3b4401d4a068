// Tools for finding the netcode settings that suit a game:
//
//   recorder/ -> a CSV -> files/ -> runs -> replay/, over a simulated network from link/ -> measures
//
// `compare/` ranks many settings in that way, `report/` draws the ranking as a page, `train/` fits a game's own model,
// `learn.ts` makes routes, and `cli/` is the `ghostline` command over them. `link/`, `recorder/` and `replay/` are also
// entry points of their own, which run in a browser; this one needs Node.
export * from './files/index.js';
export * from './link/index.js';
export * from './recorder/index.js';
export * from './replay/index.js';
