import { html, setText, type Widget } from '../dom.js';
import type { HudOptions } from '../options.js';
import type { QuerySettings } from '../query.js';
import { CONVERGENCE_CHOICES, type DrawingChoice, PREDICTOR_CHOICES } from './choices.js';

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
