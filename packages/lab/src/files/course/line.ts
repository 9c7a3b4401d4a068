import type { Vec3 } from '@ghostline/core';
import { DOMParser, type Element } from '@xmldom/xmldom';
import { faultIn, quote, type Source } from '../source.js';

export type Point = Vec3 & { width?: number };

/** A line in a file, which may be the course. */
export interface Line {
  /** Its layers' names, outermost first, and then its own. Some may be empty. */
  names: string[];
  points: Point[];
  /** Where `points` only outline some curves, this gives enough to follow them. That is done for one line alone. */
  flatten?: () => Point[];
  /** Undefined where the format does not say. */
  closed?: boolean;
  /**
   * Set for what is less often a course than a plain line is: separate markers put in order, an SVG's copy of a shape,
   * or a rectangle with square corners, which is mostly a background or a building.
   */
  kind?: 'markers' | 'copy' | 'box';
  isHidden?: boolean;
  /** Set where x is east, y north and z the altitude. */
  isGeographic?: boolean;
  /** What the user must be told if this line is taken. */
  notes?: readonly string[];
}

/** A map's own field for the road's width has no agreed name or unit, so it is only pointed out. */
export const widthNotes = (properties: readonly string[]): string[] =>
  properties
    .filter((name) => /width/i.test(name) && !/^stroke/i.test(name))
    .map((name) => `did not apply the property ${quote(name)}`);

/** A node of a JSON file, before it is checked. */
export type Json = Record<string, unknown>;

export const isJson = (value: unknown): value is Json => typeof value === 'object' && value !== null;
export const listOf = (value: unknown): Json[] => (Array.isArray(value) ? value.filter(isJson) : []);
export const textOf = (value: unknown): string => (['string', 'number'].includes(typeof value) ? String(value) : '');
/** NaN for all but a number or its text, so that a damaged coordinate is refused and not taken for 0. */
export const numberOf = (value: unknown): number =>
  typeof value === 'number' ? value : Number(textOf(value).trim() || Number.NaN);

export const childrenOf = (parent: Element): Element[] =>
  Array.from(parent.childNodes).filter((node): node is Element => node.nodeType === node.ELEMENT_NODE);

export function parseJson(source: Source): Json {
  try {
    return JSON.parse(source.text);
  } catch (error) {
    const { message } = error as Error;
    const position = /position (\d+)/.exec(message)?.[1];
    const line = position ? source.text.slice(0, Number(position)).split('\n').length : undefined;
    throw faultIn(source, `is not valid JSON: ${message}`, line);
  }
}

/** The root element. Entities are neither fetched nor expanded. */
export function parseXml(source: Source): Element {
  // Blank lines before the declaration are not allowed, but do no harm. Moving them keeps the line numbers.
  const text = source.text.replace(/^(\s+)(<\?xml[^>]*>)/, '$2$1');
  try {
    const parser = new DOMParser({
      onError(level: string, message: string): void {
        // Illustrator's files use entities of their own, for namespaces and styles.
        if (level !== 'warning' && !message.startsWith('entity not found')) throw new Error(message);
      },
    });
    return parser.parseFromString(text, 'text/xml').documentElement as Element;
  } catch (error) {
    const { message, locator } = error as Error & { locator?: { lineNumber?: number } };
    const cause = message.replace(/^Reporting \w+ "(.*)" caused.*/s, '$1').slice(0, 120);
    throw faultIn(source, `is not valid XML: ${cause}`, locator?.lineNumber || undefined);
  }
}
