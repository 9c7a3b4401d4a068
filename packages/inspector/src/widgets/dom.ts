type Attributes = Readonly<Record<string, string | number>>;
/** A string becomes a text node, so a player's name can never be markup. */
export type Child = Node | string;

/** A piece of a panel: its element, and how to bring that up to date. */
export interface Widget {
  readonly element: Element;
  update(): void;
}

function fill<Made extends Element>(made: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: keyof SVGElementTagNameMap, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** Writes only a change: a needless write costs a layout, and makes a screen reader repeat itself. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function setAttribute(target: Element, name: string, value: string): void {
  if (target.getAttribute(name) !== value) target.setAttribute(name, value);
}

export function setShown(target: Element, shown: boolean): void {
  target.toggleAttribute('hidden', !shown);
}

/** Returns a function that rebuilds the children of `parent`, but only when its data has changed. */
export function renderOnChange<Data>(parent: Element, render: (data: Data) => Child[]): (data: Data) => void {
  let rendered: string | undefined;
  return (data: Data): void => {
    const key = JSON.stringify(data);
    if (key !== rendered) parent.replaceChildren(...render(data));
    rendered = key;
  };
}
