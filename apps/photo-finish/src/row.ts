import { CARS } from './finish.js';
import type { Heat } from './heat.js';
import { drawScreen } from './screen.js';

const VERDICTS: Record<Heat['outcome'], string> = {
  racing: 'Racing…',
  agree: 'They agree',
  disagree: 'They disagree',
  unheard: 'No result: raise Δ above the delay',
};

const percent = (share: number): string => `${Math.round(100 * share)}%`;

export function find<Found extends Element = HTMLElement>(parent: ParentNode, selector: string): Found {
  const found = parent.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** Writes only a change, as a screen reader repeats every write. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Fills a section with two screens, and returns the function that shows a heat on them. */
export function mountRow(section: HTMLElement): (heat: Heat) => void {
  section.append(find<HTMLTemplateElement>(document, 'template').content.cloneNode(true));
  const figures = [...section.querySelectorAll('figure')];
  return ({ outcome, cameras, inconsistency, discarded }: Heat): void => {
    section.dataset.outcome = outcome;
    setText(find(section, '.verdict'), VERDICTS[outcome]);
    const notes = [
      inconsistency === undefined ? '' : `Different leaders in ${percent(inconsistency)} of frames.`,
      discarded > 0 ? `${percent(discarded)} of messages missed Δ.` : '',
    ];
    setText(find(section, '.figures'), notes.join(' ').trim());
    for (const [i, { standing, winner, result }] of cameras.entries()) {
      drawScreen(find<HTMLCanvasElement>(figures[i], 'canvas'), standing);
      const label = find(figures[i], 'b');
      setText(label, result);
      if (winner !== undefined) label.style.color = CARS[winner].colour;
    }
  };
}
