import type { Controls } from '@ghostline/race-kit';
import { defineComponent, onMounted, onUnmounted, reactive, type VNode } from 'vue';

const PEDALS = {
  Left: ['ArrowLeft', 'KeyA'],
  Right: ['ArrowRight', 'KeyD'],
  Brake: ['ArrowDown', 'KeyS'],
  Go: ['ArrowUp', 'KeyW'],
};

/** Turns the keyboard, and buttons for a touch screen, into a car's controls. */
export const Pedals = defineComponent(
  (props: { onChange: (controls: Controls) => void }) => {
    const held = reactive(new Set<string>());
    const listening = new AbortController();
    let isTabbing = false;

    function press(pedal: string, isDown: boolean): void {
      if (isDown) held.add(pedal);
      else held.delete(pedal);
      const level = (name: string): number => Number(held.has(name));
      props.onChange({ steer: level('Right') - level('Left'), throttle: level('Go'), brake: level('Brake') });
    }

    function isForPage({ ctrlKey, metaKey, altKey, code, target }: KeyboardEvent): boolean {
      if (ctrlKey || metaKey || altKey || (target as Element).matches('input:not([type=range])')) return true;
      // Someone who tabs to a slider or a menu has only the arrows to set it with. W, A, S and D still drive.
      return isTabbing && code.startsWith('Arrow') && (target as Element).matches('input, select');
    }

    function onKey(event: KeyboardEvent): void {
      if (event.code === 'Tab' || event.code === 'Escape') isTabbing = event.code === 'Tab';
      const pedal = Object.entries(PEDALS).find(([, codes]) => codes.includes(event.code))?.[0];
      const isDown = event.type === 'keydown';
      if (!pedal || (isDown && isForPage(event))) return;
      event.preventDefault();
      press(pedal, isDown);
    }

    function release(): void {
      for (const pedal of held) press(pedal, false);
    }

    onMounted(() => {
      const { signal } = listening;
      addEventListener('keydown', onKey, { signal });
      addEventListener('keyup', onKey, { signal });
      addEventListener('pointerdown', () => (isTabbing = false), { signal });
      addEventListener('blur', release, { signal });
    });
    onUnmounted(() => {
      listening.abort();
      release();
    });

    return (): VNode => (
      <div class="live-pedals">
        {Object.keys(PEDALS).map((pedal) => (
          <button
            type="button"
            aria-pressed={held.has(pedal)}
            onPointerdown={() => press(pedal, true)}
            onPointerup={() => press(pedal, false)}
            onPointerleave={() => press(pedal, false)}
          >
            {pedal}
          </button>
        ))}
        <span>Or use the arrow keys, or W, A, S and D.</span>
      </div>
    );
  },
  { props: ['onChange'] },
);
