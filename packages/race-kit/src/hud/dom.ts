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

export function swatch(colour: string): HTMLElement {
  const made = html('i', { class: 'hud-swatch' });
  made.style.backgroundColor = colour;
  return made;
}
