import type { Controls } from '../../sim/controls.js';
import { type Action, controlsOf, onAttentionLost } from './actions.js';

/** By place on the keyboard, so WASD is ZQSD on a French one. */
const KEYS: Readonly<Record<string, Action | undefined>> = {
  ArrowUp: 'throttle',
  ArrowDown: 'brake',
  ArrowLeft: 'left',
  ArrowRight: 'right',
  KeyW: 'throttle',
  KeyS: 'brake',
  KeyA: 'left',
  KeyD: 'right',
};

const TEXT_FIELDS = 'textarea, [contenteditable], input:not([type=range], [type=checkbox], [type=button])';
const ARROW_FIELDS = 'select, input[type=range]';

/**
 * Arrows drive, even after a slider was dragged. Only a field that was reached without a pointer keeps them, as its
 * user has no other way to work it; Escape gives them back. `onPress` hears of even a tap that falls between two frames.
 */
export function listenToKeyboard(onPress: () => void, signal: AbortSignal): () => Controls {
  const held = new Map<string, Action>();
  let focusCameByPointer = false;

  function press(event: KeyboardEvent): void {
    const target = event.target instanceof HTMLElement ? event.target : undefined;
    const field = target?.matches(ARROW_FIELDS) ? target : undefined;
    if (event.code === 'Tab') focusCameByPointer = false;
    if (event.code === 'Escape') field?.blur();
    // macOS sends no keyup for other keys while Command is down.
    if (event.metaKey) held.clear();
    const action = KEYS[event.code];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || target?.matches(TEXT_FIELDS)) return;
    if (focusCameByPointer) field?.blur();
    else if (field && event.code.startsWith('Arrow')) return;
    event.preventDefault();
    held.set(event.code, action);
    if (!event.repeat) onPress();
  }

  function notePointer(): void {
    focusCameByPointer = true;
  }

  window.addEventListener('keydown', press, { signal });
  window.addEventListener('keyup', (event) => held.delete(event.code), { signal });
  window.addEventListener('pointerdown', notePointer, { signal, capture: true });
  onAttentionLost(() => held.clear(), signal);
  return (): Controls => controlsOf(held.values());
}
