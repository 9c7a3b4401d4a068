import type { RaceClient } from '../../client/types.js';
import { html, setAttribute, setText, type Widget } from '../dom.js';
import type { HudOptions } from '../hud.js';
import { LINK_CHOICES, LINK_SLIDERS, type LinkSlider, PREDICTOR_CHOICES } from './choices.js';

export function createPresets(client: RaceClient): Widget {
  const presets = LINK_CHOICES.map(({ label, conditions }) => {
    const button = html('button', { type: 'button' }, label);
    button.addEventListener('click', () => client.setLink(conditions));
    return { button, conditions };
  });
  const buttons = presets.map(({ button }) => button);
  return {
    element: html('div', { class: 'hud-presets', role: 'group', 'aria-label': 'Link presets' }, ...buttons),
    update(): void {
      for (const { button, conditions } of presets) {
        const inUse = LINK_SLIDERS.every(({ condition }) => client.link[condition] === conditions[condition]);
        setAttribute(button, 'aria-pressed', String(inUse));
      }
    },
  };
}

export function createSlider(client: RaceClient, { condition, label, unit, scale, max, step }: LinkSlider): Widget {
  const slider = html('input', { type: 'range', min: 0, max, step, 'aria-label': label });
  const reading = html('b', { 'aria-hidden': 'true' });
  let shown: number | undefined;
  slider.addEventListener('input', () => client.setLink({ [condition]: Number(slider.value) / scale }));
  return {
    element: html('label', { class: 'hud-field' }, html('span', {}, label), slider, reading),
    update(): void {
      const value = Number((client.link[condition] * scale).toFixed(1));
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

/** With no `initial` choice, the remotes are left as the demo made them. */
export function createPredictorPicker(remotes: HudOptions['remotes'], initial: string | undefined): Widget {
  const select = html('select', {}, ...PREDICTOR_CHOICES.map(({ id, label }) => html('option', { value: id }, label)));
  const summary = html('p', { class: 'hud-note' });
  const apply = (): void =>
    remotes.configure({ convergence: undefined, ...PREDICTOR_CHOICES[select.selectedIndex].create() });
  select.addEventListener('change', apply);
  if (initial !== undefined) {
    select.value = initial;
    apply();
  }
  const field = html('label', { class: 'hud-field' }, html('span', {}, 'Predictor'), select);
  select.setAttribute('aria-label', 'Predictor');
  return {
    element: html('div', {}, field, summary),
    update: (): void => setText(summary, PREDICTOR_CHOICES[select.selectedIndex].summary),
  };
}
