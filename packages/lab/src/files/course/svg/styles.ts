import type { Element } from '@xmldom/xmldom';
import { compile, type Options } from 'css-select';
import { type CssNode, generate, parse, walk } from 'css-tree';
import { type Note, quote } from '../../source.js';
import { childrenOf } from '../line.js';

/** What CSS sets on an element, by property. */
export type Style = ReadonlyMap<string, string>;

interface Declaration {
  property: string;
  value: string;
  /** Of two for one property, the heavier wins, and then the later. */
  weight: number;
}

/** Only these can move, size or hide a shape. */
const GEOMETRY =
  /^(display|visibility|transform(-.*)?|translate|rotate|scale|offset(-path)?|animation(-name)?|clip-path|mask|d|c?[xy]|r[xy]?|width|height)$/;
const WEIGHTS: Record<string, number> = {
  TypeSelector: 1,
  ClassSelector: 1e2,
  AttributeSelector: 1e2,
  PseudoClassSelector: 1e2,
  IdSelector: 1e4,
};
const [INLINE, IMPORTANT] = [1e6, 1e7];

const parentOf = (element: Element): Element | null => element.parentElement;
const SELECTING: Options<Element, Element> = {
  xmlMode: true,
  adapter: {
    isTag: (node: Element): node is Element => node.nodeType === node.ELEMENT_NODE,
    getAttributeValue: (element, name) => element.getAttribute(name) ?? undefined,
    hasAttrib: (element, name) => element.hasAttribute(name),
    getName: (element) => element.localName ?? '',
    getText: (element) => element.textContent ?? '',
    getChildren: childrenOf,
    getParent: parentOf,
    getSiblings: (element) => (element.parentElement ? childrenOf(element.parentElement) : [element]),
    removeSubsets: (elements) => elements,
  },
};

function declarationsIn(block: CssNode, weight: number): Declaration[] {
  const found: Declaration[] = [];
  walk(block, (node) => {
    if (node.type !== 'Declaration' || !GEOMETRY.test(node.property.toLowerCase())) return;
    const value = generate(node.value).trim();
    found.push({ property: node.property.toLowerCase(), value, weight: weight + (node.important ? IMPORTANT : 0) });
  });
  return found;
}

function specificityOf(selector: CssNode): number {
  let weight = 0;
  walk(selector, (node) => {
    if (node.type !== 'TypeSelector' || node.name !== '*') weight += WEIGHTS[node.type] ?? 0;
  });
  return weight;
}

type Rule = { matches(element: Element): boolean; declarations: Declaration[] };

function rulesIn(sheet: string, note: Note): Rule[] {
  const tree = parse(sheet, { parseValue: false });
  const leaveOut = (node: CssNode): [] => {
    note(`did not apply the CSS ${quote(generate(node))}`);
    return [];
  };
  return (tree.type === 'StyleSheet' ? tree.children.toArray() : []).flatMap((rule) => {
    if (rule.type === 'Atrule' && rule.name === 'import') return leaveOut(rule);
    if (declarationsIn(rule, 0).length === 0) return [];
    if (rule.type !== 'Rule' || rule.prelude.type !== 'SelectorList') return leaveOut(rule);
    return rule.prelude.children.toArray().flatMap((selector) => {
      try {
        const matches = compile(generate(selector), SELECTING);
        return { matches, declarations: declarationsIn(rule.block, specificityOf(selector)) };
      } catch {
        return leaveOut(rule);
      }
    });
  });
}

/** A drawing is read as any screen shows it, so a sheet for print or for some sizes is left out. */
function rulesOf(sheet: Element, note: Note): Rule[] {
  const media = sheet.getAttribute('media')?.trim() || 'all';
  const isForScreen = media.split(',').some((query) => /^(only\s+)?(all|screen)$/i.test(query.trim()));
  if (isForScreen) return rulesIn(sheet.textContent ?? '', note);
  note(`did not apply the <style> for the media ${quote(media)} on line ${sheet.lineNumber}`);
  return [];
}

/** Reads a drawing's `<style>` elements, and returns what tells the style of any element in it. */
export function readStyles(root: Element, note: Note): (element: Element) => Style {
  const sheets = Array.from(root.getElementsByTagNameNS('*', 'style'));
  const rules = sheets.flatMap((sheet) => rulesOf(sheet, note));
  if (Array.from(root.ownerDocument?.childNodes ?? []).some(({ nodeName }) => nodeName === 'xml-stylesheet')) {
    note('did not open the style sheet that it links to');
  }
  return (element: Element): Style => {
    const own = element.getAttribute('style');
    const declarations = rules.flatMap((rule) => (rule.matches(element) ? rule.declarations : []));
    if (own)
      declarations.push(...declarationsIn(parse(own, { context: 'declarationList', parseValue: false }), INLINE));
    return new Map(declarations.sort((a, b) => a.weight - b.weight).map(({ property, value }) => [property, value]));
  };
}
