import { type CssNode, generate, parse } from 'css-tree';
import {
  compose,
  fromDefinition,
  fromTransformAttribute,
  identity,
  type Matrix,
  scale,
  translate,
} from 'transformation-matrix';
import { toUserUnits, type Viewport } from './lengths.js';

const DEGREES: Record<string, number> = { deg: 1, rad: 180 / Math.PI, grad: 0.9, turn: 360 };

/** CSS's own functions, in the terms of SVG's. */
const SVG_FORMS = new Map<string, (first: number, second?: number) => string>([
  ['translatex', (x) => `translate(${x} 0)`],
  ['translatey', (y) => `translate(0 ${y})`],
  ['translate3d', (x, y) => `translate(${x} ${y})`],
  ['scalex', (x) => `scale(${x} 1)`],
  ['scaley', (y) => `scale(1 ${y})`],
  ['rotatez', (angle) => `rotate(${angle})`],
  ['skew', (x, y = 0) => `matrix(1 ${Math.tan(y / DEGREES.rad)} ${Math.tan(x / DEGREES.rad)} 1 0 0)`],
]);

/** One function of a transform, with plain numbers and spaces between them. */
function toSvgForm(node: CssNode, { width, height }: Viewport): string {
  if (node.type !== 'Function') return node.type === 'Operator' ? '' : generate(node);
  const name = node.name.toLowerCase();
  const values = node.children.toArray().filter((value) => value.type !== 'Operator' || value.value !== ',');
  const numbers = values.map((value, i) => {
    const degrees = value.type === 'Dimension' && Number(value.value) * DEGREES[value.unit.toLowerCase()];
    if (degrees || degrees === 0) return degrees;
    const side = i === 1 || name === 'translatey' ? height : width;
    return toUserUnits(generate(value), name.startsWith('scale') ? 1 : side);
  });
  return SVG_FORMS.get(name)?.(numbers[0], numbers[1]) ?? `${node.name}(${numbers.join(' ')})`;
}

/**
 * The matrix of a `transform`, as an attribute or in CSS, or undefined if it is faulty or in three dimensions. The CSS
 * parser goes first, as the SVG one takes neither units nor numbers packed like `10-20`.
 */
export function readTransform(text: string, viewport: Viewport): Matrix | undefined {
  if (/^\s*(none\s*)?$/.test(text)) return identity();
  try {
    // Only the attribute allows `scale (2)` and `2.`.
    const tree = parse(text.replace(/\s+(?=\()|(?<=\d)\.(?!\d)/g, ''), { context: 'value' });
    const parts = tree.type === 'Value' ? tree.children.toArray().map((node) => toSvgForm(node, viewport)) : [];
    return compose(fromDefinition(fromTransformAttribute(parts.join(' '))));
  } catch {
    return undefined;
  }
}

const SIDES: Record<string, string> = { left: '0%', top: '0%', center: '50%', right: '100%', bottom: '100%' };

/** The same transform about a `transform-origin`, or undefined if that cannot be read. */
export function aboutOrigin(matrix: Matrix, origin: string, { width, height }: Viewport): Matrix | undefined {
  const [first, second = 'center'] = origin.trim().toLowerCase().split(/\s+/);
  const words = /top|bottom/.test(first) || /left|right/.test(second) ? [second, first] : [first, second];
  const [x, y] = words.map((word, i) =>
    toUserUnits(Object.hasOwn(SIDES, word) ? SIDES[word] : word, i ? height : width),
  );
  return Number.isNaN(x + y) ? undefined : compose(translate(x, y), matrix, translate(-x, -y));
}

/** Fits a `viewBox` into a viewport at the origin, as `preserveAspectRatio` asks. */
export function fitViewBox([x, y, boxWidth, boxHeight]: number[], { width, height }: Viewport, aspect: string): Matrix {
  const stretches = [width / boxWidth, height / boxHeight];
  const even = aspect.includes('slice') ? Math.max(...stretches) : Math.min(...stretches);
  const [scaleX, scaleY] = aspect.includes('none') ? stretches : [even, even];
  const shareOf = (axis: string): number =>
    aspect.includes(`${axis}Min`) ? 0 : aspect.includes(`${axis}Max`) ? 1 : 0.5;
  const margin = translate(shareOf('x') * (width - boxWidth * scaleX), shareOf('Y') * (height - boxHeight * scaleY));
  return compose(margin, scale(scaleX, scaleY), translate(-x, -y));
}
