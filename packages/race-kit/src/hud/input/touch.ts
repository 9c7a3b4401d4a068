import type { Controls } from '../../sim/controls.js';
import { html, svg } from '../dom.js';
import { type Action, controlsOf, onAttentionLost } from './actions.js';

const BUTTONS: readonly { action: Action; label: string; icon: string }[] = [
  { action: 'left', label: 'Steer left', icon: 'M15 5 8 12l7 7' },
  { action: 'right', label: 'Steer right', icon: 'm9 5 7 7-7 7' },
  { action: 'brake', label: 'Brake', icon: 'M6 9h12M6 15h12' },
  { action: 'throttle', label: 'Accelerate', icon: 'm6 12 6-6 6 6M6 19l6-6 6 6' },
];

/** On-screen buttons. Each finger counts alone, and may slide from one button to the next. */
export function createTouchPad(signal: AbortSignal): { element: HTMLElement; read(): Controls } {
  const fingers = new Map<number, Action>();
  const buttons = BUTTONS.map(({ action, label, icon }) => {
    const picture = svg('svg', { viewBox: '0 0 24 24', 'aria-hidden': 'true' }, svg('path', { d: icon }));
    const button = html(
      'button',
      { type: 'button', tabindex: -1, 'aria-label': label, 'data-action': action },
      picture,
    );
    const hold = (event: PointerEvent): void => {
      // A touch is captured by the button that it began on, which would hide the others from it.
      if (button.hasPointerCapture?.(event.pointerId)) button.releasePointerCapture(event.pointerId);
      if (event.buttons > 0) fingers.set(event.pointerId, action);
      showHeld();
    };
    button.addEventListener('pointerdown', hold);
    button.addEventListener('pointerenter', hold);
    for (const type of ['pointerup', 'pointercancel', 'pointerleave'] as const) button.addEventListener(type, lift);
    return button;
  });

  function showHeld(): void {
    const held = new Set(fingers.values());
    for (const [i, button] of buttons.entries()) button.classList.toggle('hud-held', held.has(BUTTONS[i].action));
  }

  function lift(event: PointerEvent): void {
    fingers.delete(event.pointerId);
    showHeld();
  }

  onAttentionLost(() => {
    fingers.clear();
    showHeld();
  }, signal);
  const element = html('div', { class: 'hud-pad' }, ...buttons);
  element.addEventListener('contextmenu', (event) => event.preventDefault());
  return { element, read: (): Controls => controlsOf(fingers.values()) };
}
