import { type Child, html, setShown } from './dom.js';

/** Measurements are redrawn this often, in ms: any faster, and they cannot be read. */
const READING_PERIOD = 250;

export interface Fold {
  /** The button that opens and shuts the panel. */
  readonly header: HTMLElement;
  readonly isOpen: boolean;
  /** True once in each period, and straight after the panel opens. */
  isReadingDue(): boolean;
}

/** Makes a panel's body collapsible, under a header with these children. */
export function createFold(body: HTMLElement, startsOpen: boolean, ...children: Child[]): Fold {
  const header = html('button', { type: 'button', class: 'hud-network-header' }, ...children);
  let isOpen = false;
  let readAt = -Infinity;

  function setOpen(open: boolean): void {
    isOpen = open;
    readAt = -Infinity;
    header.setAttribute('aria-expanded', String(open));
    setShown(body, open);
  }

  setOpen(startsOpen);
  header.addEventListener('click', () => setOpen(!isOpen));
  return {
    header,
    get isOpen(): boolean {
      return isOpen;
    },
    isReadingDue(): boolean {
      const now = performance.now();
      const isDue = now - readAt >= READING_PERIOD;
      if (isDue) readAt = now;
      return isDue;
    },
  };
}
