// Lists the lines of an SVG drawing, in the units of its outermost viewBox. This file walks the elements. `styles.ts`
// tells what CSS sets on each, `lengths.ts` and `transforms.ts` where it lies, and `shapes.ts` its outline as a path,
// which `curves.ts` turns into points.
import type { Element } from '@xmldom/xmldom';
import svgpath from 'svgpath';
import { compose, identity, type Matrix, translate } from 'transformation-matrix';
import { faultIn, type Note, quote, type Source } from '../../source.js';
import { childrenOf, type Line } from '../line.js';
import { linesOf } from './curves.js';
import { readViewBox, toUserUnits, type Viewport, wholeOf } from './lengths.js';
import { type LengthOf, pathOf } from './shapes.js';
import { readStyles, type Style } from './styles.js';
import { aboutOrigin, fitViewBox, readTransform } from './transforms.js';

/** These hold shapes that are not drawn where they stand. */
const UNDRAWN = new Set(['defs', 'clipPath', 'mask', 'marker', 'pattern', 'symbol', 'metadata']);
/** Inkscape, Illustrator and Affinity keep a layer's name in these, where an id cannot hold it. */
const NAME_ATTRIBUTES = ['id', 'inkscape:label', 'data-name', 'serif:id'];
const UNAPPLIED = ['translate', 'rotate', 'scale', 'offset', 'offset-path', 'animation', 'animation-name', 'd'];
const ANIMATION = /^(animate(Transform|Motion)?|set)$/;
/** Copies of copies multiply, so `<use>` stops after this many elements and points. */
const MOST_COPIED = 50_000;

/** What an element takes from those that it is in. */
interface Context {
  names: string[];
  matrix: Matrix;
  viewport: Viewport;
  isUndisplayed: boolean;
  isInvisible: boolean;
  /** The `<use>` elements that it is drawn through. */
  uses: Element[];
  notes: string[];
}

/** An element with its style. What cannot be applied to it is added to `notes`. */
interface Styled {
  element: Element;
  style: Style;
  notes: string[];
}

const propertyOf = ({ element, style }: Styled, name: string): string =>
  style.get(name) ?? element.getAttribute(name)?.trim() ?? '';

const linkOf = (element: Element): string => element.getAttribute('href') ?? element.getAttribute('xlink:href') ?? '';

function leaveOut({ element, notes }: Styled, what: string, value: string): void {
  notes.push(`did not apply the ${what} ${quote(value)} on line ${element.lineNumber}`);
}

const lengthsOf =
  (styled: Styled, viewport: Viewport): LengthOf =>
  (...names: string[]): number => {
    const name = names.find((one) => !/^(auto)?$/.test(propertyOf(styled, one)));
    if (!name) return 0;
    const text = propertyOf(styled, name);
    const length = toUserUnits(text, wholeOf(name, viewport));
    if (Number.isNaN(length)) leaveOut(styled, `unit of ${name}`, text);
    return Number.isNaN(length) ? Number.parseFloat(text) || 0 : length;
  };

function transformOf(styled: Styled, viewport: Viewport): Matrix {
  const [text, origin, box] = ['transform', 'transform-origin', 'transform-box'].map((name) =>
    propertyOf(styled, name),
  );
  if (!text) return identity();
  const matrix = readTransform(text, viewport);
  if (!matrix) leaveOut(styled, 'transform', text);
  if (!/^(view-box)?$/.test(box)) leaveOut(styled, 'transform-box', box);
  const moved = matrix && origin ? aboutOrigin(matrix, origin, viewport) : matrix;
  if (matrix && !moved) leaveOut(styled, 'transform-origin', origin);
  return moved ?? matrix ?? identity();
}

function noteUnapplied(styled: Styled): void {
  const { element, style } = styled;
  const values = [
    ...UNAPPLIED.map((name) => [`CSS ${name}`, style.get(name)]),
    ...['clip-path', 'mask'].map((name) => [name, propertyOf(styled, name)]),
    ['entity', /&[\w.-]+;/.exec(element.getAttribute('style') ?? '')?.[0]],
    ['animation', childrenOf(element).find(({ localName }) => ANIMATION.test(localName ?? ''))?.localName],
  ];
  for (const [what, value] of values) if (what && value && value !== 'none') leaveOut(styled, what, value);
}

function enter(styled: Styled, outer: Context): Context {
  const { element, notes } = styled;
  const visibility = propertyOf(styled, 'visibility').toLowerCase();
  noteUnapplied(styled);
  return {
    ...outer,
    names: [...outer.names, ...NAME_ATTRIBUTES.flatMap((name) => element.getAttribute(name) || [])],
    matrix: compose(outer.matrix, transformOf(styled, outer.viewport)),
    isUndisplayed: outer.isUndisplayed || propertyOf(styled, 'display').toLowerCase() === 'none',
    isInvisible: /^(hidden|collapse)$/.test(visibility) || (outer.isInvisible && visibility !== 'visible'),
    notes,
  };
}

/** An inner `<svg>` or a `<symbol>` has a place, a size and units of its own. A `<use>` of it may give the size. */
function enterViewport(styled: Styled, context: Context, use: Styled | undefined): Context {
  const size = lengthsOf(styled, context.viewport);
  const side = (name: keyof Viewport): number =>
    (use && lengthsOf(use, context.viewport)(name)) || size(name) || context.viewport[name];
  const viewport = { width: side('width'), height: side('height') };
  const matrix = compose(context.matrix, translate(size('x'), size('y')));
  const box = readViewBox(styled.element.getAttribute('viewBox'));
  if (!box) return { ...context, matrix, viewport };
  const fit = fitViewBox(box, viewport, styled.element.getAttribute('preserveAspectRatio') ?? '');
  const isKnown = Number.isFinite(fit.a + fit.d);
  if (!isKnown) leaveOut(styled, 'viewBox', box.join(' '));
  return { ...context, matrix: isKnown ? compose(matrix, fit) : matrix, viewport: { width: box[2], height: box[3] } };
}

/** A course keeps the units that the shapes are written in, whatever size the whole drawing is shown at. */
function enterRoot(styled: Styled): Context {
  const { element, notes } = styled;
  const [width, height] = ['width', 'height'].map((name) => toUserUnits(propertyOf(styled, name), Number.NaN));
  const box = readViewBox(element.getAttribute('viewBox'));
  const viewport = box ? { width: box[2], height: box[3] } : { width, height };
  const scales = [width / viewport.width, height / viewport.height].filter(Number.isFinite);
  const shown = scales.length > 0 ? Math.min(...scales) : 1;
  if (box && (Math.abs(shown - 1) > 0.005 || box[0] !== 0 || box[1] !== 0)) {
    const scale = Number(shown.toPrecision(3));
    notes.push(
      `the course is in the units of the viewBox, which is shown from ${box[0]}, ${box[1]} at ${scale} px each`,
    );
  }
  const start = { names: [], matrix: identity(), viewport, isUndisplayed: false, isInvisible: false, uses: [], notes };
  return { ...enter(styled, start), names: [] };
}

/** Every shape, with its own and its groups' transforms applied. */
export function readSvgLines(source: Source, root: Element, note: Note): Line[] {
  const styleOf = readStyles(root, note);
  const elements = Array.from(root.getElementsByTagName('*')).reverse();
  const byLink = new Map(elements.map((element) => [`#${element.getAttribute('id')}`, element]));
  let copied = 0;

  function readShape(styled: Styled, context: Context): Line[] | undefined {
    const shape = pathOf(styled.element, lengthsOf(styled, context.viewport));
    if (!shape) return undefined;
    const path = svgpath(shape.data);
    if (path.err) throw faultIn(source, `has faulty path data: ${path.err}`, styled.element.lineNumber);
    const { names, notes, uses, matrix: m } = context;
    if (uses.length > 0) copied += path.segments.length;
    const kind = shape.isBox ? 'box' : uses.length > 0 ? 'copy' : undefined;
    const isHidden = context.isUndisplayed || context.isInvisible;
    const placed = path.abs().unshort().unarc().matrix([m.a, m.b, m.c, m.d, m.e, m.f]);
    return linesOf(source, placed).map((line) => ({ ...line, names, kind, isHidden, notes }));
  }

  function readUse(use: Styled, context: Context): Line[] {
    const { element } = use;
    const link = linkOf(element);
    const target = byLink.get(link);
    if (copied > MOST_COPIED) return [];
    if (!target || context.uses.includes(element)) {
      note(`did not follow the <use> of ${quote(link)} on line ${element.lineNumber}`);
      return [];
    }
    const size = lengthsOf(use, context.viewport);
    const matrix = compose(context.matrix, translate(size('x'), size('y')));
    return visit(target, { ...context, matrix, uses: [...context.uses, element] }, use);
  }

  function visit(element: Element, outer: Context, use?: Styled): Line[] {
    const tag = element.localName ?? '';
    if (UNDRAWN.has(tag) && !(use && tag === 'symbol')) return [];
    if (outer.uses.length > 0) copied++;
    const styled = { element, style: styleOf(element), notes: [...outer.notes] };
    const context = enter(styled, outer);
    if (tag === 'use') return readUse(styled, context);
    const inner = tag === 'svg' || tag === 'symbol' ? enterViewport(styled, context, use) : context;
    return readShape(styled, inner) ?? childrenOf(element).flatMap((child) => visit(child, inner));
  }

  for (const image of Array.from(root.getElementsByTagNameNS('*', 'image'))) {
    note(`did not open the <image> ${quote(linkOf(image))} on line ${image.lineNumber}`);
  }
  const context = enterRoot({ element: root, style: styleOf(root), notes: [] });
  const lines = childrenOf(root).flatMap((child) => visit(child, context));
  if (copied > MOST_COPIED) note(`left out some <use> elements, as their copies hold over ${MOST_COPIED} parts`);
  return lines;
}
