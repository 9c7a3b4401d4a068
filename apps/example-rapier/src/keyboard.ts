import type { Input } from './game/index.js';
import type { Page } from './netcode.js';

export function createKeyboard(): Pick<Page, 'readInput' | 'hasUnreadPress'> {
  const held = new Set<string>();
  // Kept until a tick reads it, so that a tap between two ticks is not lost.
  let hasPress = false;
  addEventListener('keydown', (event) => {
    if (event.code === 'Space' || event.code.startsWith('Arrow')) event.preventDefault();
    hasPress ||= event.code === 'Space' && !event.repeat;
    held.add(event.code);
  });
  addEventListener('keyup', ({ code }) => held.delete(code));
  addEventListener('blur', () => held.clear());
  const isHeld = (...codes: string[]): number => Number(codes.some((code) => held.has(code)));

  return {
    readInput(): Input {
      const fire = hasPress;
      hasPress = false;
      return {
        throttle: isHeld('ArrowUp', 'KeyW') - isHeld('ArrowDown', 'KeyS'),
        steer: isHeld('ArrowLeft', 'KeyA') - isHeld('ArrowRight', 'KeyD'),
        fire,
      };
    },
    hasUnreadPress: () => hasPress,
  };
}
