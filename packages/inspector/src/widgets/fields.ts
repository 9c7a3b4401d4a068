import type { LinkPresetName } from '@ghostline/core/internal/link';
import { html, setAttribute, type Widget } from './dom.js';

/** The numbers that some fields show and change. */
export interface Settings<Name extends string> {
  get(): Readonly<Record<Name, number>>;
  set(changes: Partial<Record<Name, number>>): void;
}

export interface Slider<Name extends string> {
  readonly condition: Name;
  readonly label: string;
  /** `max` and `step` are in this unit, which is `scale` times the setting's. */
  readonly unit: string;
  readonly scale: number;
  readonly max: number;
  readonly step: number;
}

interface Preset<Name extends string> {
  readonly label: string;
  readonly conditions: Partial<Record<Name, number>>;
}

export const LINK_LABELS: Record<LinkPresetName, string> = {
  lan: 'LAN',
  wifi: 'Wi-Fi',
  '4g': '4G',
  '3g': '3G',
  satellite: 'Satellite',
  gprs: 'GPRS',
};

/** A row of buttons. One is shown as pressed while the sliders stand at its conditions. */
export function createPresets<Name extends string>(
  settings: Settings<Name>,
  presets: readonly Preset<Name>[],
  sliders: readonly Slider<Name>[],
): Widget {
  const buttons = presets.map(({ label, conditions }) => {
    const button = html('button', { type: 'button' }, label);
    button.addEventListener('click', () => settings.set(conditions));
    return button;
  });
  return {
    element: html('div', { class: 'hud-presets', role: 'group', 'aria-label': 'Link presets' }, ...buttons),
    update(): void {
      for (const [i, { conditions }] of presets.entries()) {
        const inUse = sliders.every(({ condition }) => settings.get()[condition] === conditions[condition]);
        setAttribute(buttons[i], 'aria-pressed', String(inUse));
      }
    },
  };
}

export function createSlider<Name extends string>(
  settings: Settings<Name>,
  { condition, label, unit, scale, max, step }: Slider<Name>,
): Widget {
  const slider = html('input', { type: 'range', min: 0, max, step, 'aria-label': label });
  const reading = html('b', { 'aria-hidden': 'true' });
  let shown: number | undefined;
  slider.addEventListener('input', () =>
    settings.set({ [condition]: Number(slider.value) / scale } as Record<Name, number>),
  );
  return {
    element: html('label', { class: 'hud-field' }, html('span', {}, label), slider, reading),
    update(): void {
      const value = Number((settings.get()[condition] * scale).toFixed(1));
      if (value === shown) return;
      shown = value;
      slider.value = String(value);
      slider.setAttribute('aria-valuetext', `${value} ${unit}`);
      reading.textContent = `${value} ${unit}`;
    },
  };
}

export function createSwitch<Key extends string>(label: string, owner: Record<Key, boolean>, key: Key): Widget {
  const box = html('input', { type: 'checkbox', role: 'switch' });
  box.addEventListener('change', () => {
    owner[key] = box.checked;
  });
  return {
    element: html('label', { class: 'hud-switch' }, box, label),
    update(): void {
      box.checked = owner[key];
    },
  };
}
