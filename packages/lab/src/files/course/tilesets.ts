import { quote } from '../source.js';
import { isJson, type Json, numberOf, textOf } from './line.js';

/** The bits above these flip and turn a tile. */
const TILE_ID = 0x0fff_ffff;
const ALIGNMENT = /^(center|top|bottom|(top|bottom)?(left|right))$/;

/** Where a tile's centre lies from its object's origin, as shares of its size, and what was not applied to it. */
export interface TileCentre {
  across: number;
  down: number;
  notes: string[];
}

/** Unless its tileset says otherwise, a tile stands on its bottom left corner or, in an isometric map, its bottom. */
export function tileCentre(gid: unknown, tilesets: readonly Json[], isIsometric: boolean): TileCentre {
  const tileset = tilesets.findLast(({ firstgid }) => numberOf(firstgid) <= (numberOf(gid) & TILE_ID)) ?? {};
  const given = textOf(tileset.objectalignment) || 'unspecified';
  const usual = isIsometric ? 'bottom' : 'bottomleft';
  const alignment = ALIGNMENT.test(given) ? given : usual;
  const notes: string[] = [];
  if (given !== alignment && given !== 'unspecified') notes.push(`did not apply the object alignment ${quote(given)}`);
  if (tileset.source) {
    notes.push(`did not open the tileset ${quote(textOf(tileset.source))}, and took its object alignment for ${usual}`);
  }
  if (isJson(tileset.tileoffset) && (numberOf(tileset.tileoffset.x) || numberOf(tileset.tileoffset.y))) {
    notes.push(`did not apply the drawing offset of the tileset ${quote(textOf(tileset.name))}`);
  }
  const share = (near: string, far: string): number => (+alignment.includes(near) - +alignment.includes(far)) / 2;
  return { across: share('left', 'right'), down: share('top', 'bottom'), notes };
}
