// The inspector's panel, in a shadow root so that the page's styles and its own leave each other alone. `panel.ts` lays
// out `entity-table.ts` and `link-fields.ts`, and `input.ts` keeps it from taking the game's keys or passing it clicks.
export { createPanel } from './panel.js';
