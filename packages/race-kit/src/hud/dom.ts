// Not in hud.ts: its declaration file would keep the import, and lead a compiler to CSS that it cannot read.
import './styles.js';
import { html } from '@ghostline/inspector/internal/widgets';

export {
  html,
  renderOnChange,
  setAttribute,
  setShown,
  setText,
  svg,
  type Widget,
} from '@ghostline/inspector/internal/widgets';

/** Whether the open panel and menu fit beside the race. The style sheets ask the same. */
export const hasRoomToSpare = (): boolean => innerWidth >= 1000 && innerHeight >= 660;

export function swatch(colour: string): HTMLElement {
  const made = html('i', { class: 'hud-swatch' });
  made.style.backgroundColor = colour;
  return made;
}
