/** A game would take these for a shot, a turn of the camera or a zoom. Releases still reach it, so that none sticks. */
const PRESSES = ['pointerdown', 'mousedown', 'touchstart', 'click', 'dblclick', 'contextmenu', 'wheel'];

/**
 * A pointer works the panel without moving the focus, so the keys stay the game's. Only a control that was reached with
 * Tab takes keys, as its user has no other way to work it; Escape gives them back.
 */
export function leaveInputToGame(root: ShadowRoot, signal: AbortSignal): void {
  let usesPointer = false;
  let focusedBefore: EventTarget | null = null;

  function giveFocusBack(): void {
    (root.activeElement as HTMLElement | null)?.blur();
    (focusedBefore as HTMLElement | null)?.focus({ preventScroll: true });
  }

  function noteKey({ key }: KeyboardEvent): void {
    if (key === 'Tab') usesPointer = false;
    if (key === 'Escape' && root.activeElement) giveFocusBack();
  }

  for (const type of PRESSES) root.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
  root.addEventListener('pointerdown', () => {
    usesPointer = true;
  });
  root.addEventListener('mousedown', (event) => {
    // That would also stop a slider from being dragged, so a slider takes the focus and gives it back.
    if (!(event.target as Element).matches('[type=range]')) event.preventDefault();
  });
  root.addEventListener('focusin', (event) => {
    const from = (event as FocusEvent).relatedTarget;
    if (!root.contains(from as Node | null)) focusedBefore = from;
    if (usesPointer) giveFocusBack();
  });
  window.addEventListener('keydown', noteKey, { signal, capture: true });
}
