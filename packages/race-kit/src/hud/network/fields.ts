import type { RaceClient } from '../../client/types.js';
import { html, setAttribute, setText, type Widget } from '../dom.js';
import type { HudOptions } from '../options.js';
import type { QuerySettings } from '../query.js';
import {
  CONVERGENCE_CHOICES,
  type DrawingChoice,
  LINK_CHOICES,
  LINK_SLIDERS,
  type LinkSlider,
  PREDICTOR_CHOICES,
} from './choices.js';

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

interface Select {
  element: HTMLElement;
  select: HTMLSelectElement;
  chosen(): DrawingChoice;
}

function createSelect(label: string, choices: readonly DrawingChoice[], initial: DrawingChoice = choices[0]): Select {
  const options = choices.map(({ id, label }) => html('option', { value: id }, label));
  const select = html('select', { 'aria-label': label }, ...options);
  select.value = initial.id;
  return {
    element: html('label', { class: 'hud-field hud-picker' }, html('span', {}, label), select),
    select,
    chosen: (): DrawingChoice => choices[select.selectedIndex],
  };
}

/** Picks the predictor and the convergence. Until either is chosen, the remotes are left as the demo made them. */
export function createDrawingPicker(remotes: HudOptions['remotes'], { predictor, convergence }: QuerySettings): Widget {
  const fields = [
    createSelect('Predictor', PREDICTOR_CHOICES, predictor),
    createSelect('Convergence', CONVERGENCE_CHOICES, convergence),
  ];
  const summary = html('p', { class: 'hud-note' });
  let predicting = fields[0].chosen().create();
  const apply = (): void =>
    remotes.configure({ convergence: undefined, ...predicting, ...fields[1].chosen().create() });
  fields[0].select.addEventListener('change', () => {
    // Made only here, so that a change of convergence keeps what the predictor has learnt of each car.
    predicting = fields[0].chosen().create();
    apply();
  });
  fields[1].select.addEventListener('change', apply);
  if (predictor || convergence) apply();
  return {
    element: html('div', {}, ...fields.map(({ element }) => element), summary),
    update: (): void => setText(summary, `${fields[0].chosen().summary} ${fields[1].chosen().summary}`.trim()),
  };
}
