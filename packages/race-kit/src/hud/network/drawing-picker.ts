import type { EntityOptions } from '@ghostline/core';
import { html, setShown, setText, type Widget } from '../dom.js';
import type { HudOptions } from '../options.js';
import type { QuerySettings } from '../query.js';
import { CONVERGENCE_CHOICES, type DrawingChoice, PREDICTOR_CHOICES } from './choices.js';

interface Select {
  element: HTMLElement;
  select: HTMLSelectElement;
  chosen(): DrawingChoice;
  /** Lists the advanced choices too, or only the others and the one in use. */
  list(isAdvanced: boolean): void;
}

function createSelect(label: string, choices: readonly DrawingChoice[], initial: DrawingChoice = choices[0]): Select {
  const select = html('select', { 'aria-label': label });
  let chosen = initial;
  select.addEventListener('change', () => {
    chosen = choices.find(({ id }) => id === select.value) ?? chosen;
  });
  return {
    element: html('label', { class: 'hud-field hud-picker' }, html('span', {}, label), select),
    select,
    chosen: (): DrawingChoice => chosen,
    list(isAdvanced: boolean): void {
      // Safari shows options that are merely hidden.
      const listed = choices.filter((choice) => isAdvanced || !choice.isAdvanced || choice === chosen);
      if (listed.length === select.length) return;
      select.replaceChildren(...listed.map(({ id, label }) => html('option', { value: id }, label)));
      select.value = chosen.id;
    },
  };
}

/** Picks the predictor and the convergence. Until either is chosen, the remotes are left as the demo made them. */
export function createDrawingPicker(
  { remotes, predictor: own }: Pick<HudOptions, 'remotes' | 'predictor'>,
  settings: QuerySettings,
  view: { readonly isAdvanced: boolean },
): Widget {
  const predictor = createSelect('Predictor', PREDICTOR_CHOICES, settings.predictor);
  const convergence = createSelect('Smoothing', CONVERGENCE_CHOICES, settings.convergence);
  const summary = html('p', { class: 'hud-note' });
  const createPredictor = (): EntityOptions =>
    own && predictor.chosen() === PREDICTOR_CHOICES[0] ? { predictor: own } : predictor.chosen().create();
  let predicting = createPredictor();
  const apply = (): void =>
    remotes.configure({ convergence: undefined, ...predicting, ...convergence.chosen().create() });
  predictor.select.addEventListener('change', () => {
    // Made only here, so that a change of convergence keeps what the predictor has learnt of each car.
    predicting = createPredictor();
    apply();
  });
  convergence.select.addEventListener('change', apply);
  if (settings.predictor || settings.convergence) apply();
  return {
    element: html('div', {}, predictor.element, convergence.element, summary),
    update(): void {
      for (const field of [predictor, convergence]) field.list(view.isAdvanced);
      setShown(convergence.element, view.isAdvanced || convergence.chosen() !== CONVERGENCE_CHOICES[0]);
      setText(summary, `${predictor.chosen().summary} ${convergence.chosen().summary}`.trim());
    },
  };
}
