import type { Recorder } from '@ghostline/core/internal/recorder';
import { isPerfect, type Probe, type ProbeSettings } from '../probe/index.js';
import {
  createDownloadButton,
  createFold,
  createSwitch,
  html,
  renderOnChange,
  setText,
  WIDGET_STYLES,
} from '../widgets/index.js';
import { createEntityTable } from './entity-table.js';
import { leaveInputToGame } from './input.js';
import { createLinkFields } from './link-fields.js';
import { PANEL_STYLES } from './styles.js';

interface PanelParts {
  settings: ProbeSettings & { showsMarkers: boolean };
  recorder: Recorder;
  /** Whether there is a helper to draw the markers. */
  draws: boolean;
  open: boolean | undefined;
  onRemove(): void;
}

interface Panel {
  element: HTMLElement;
  /** Call it in each animation frame. */
  update(probe: Probe): void;
  dispose(): void;
}

const hasRoomToSpare = (): boolean => innerWidth >= 700 && innerHeight >= 500;
const counted = (count: number, one: string, many: string): string => `${count} ${count === 1 ? one : many}`;

function nameLink(conditions: ProbeSettings['conditions']): string {
  if (isPerfect(conditions)) return '';
  if (conditions.latency > 0) return `+${conditions.latency} ms`;
  return conditions.jitter > 0 ? '+jitter' : '+loss';
}

export function createPanel({ settings, recorder, draws, open = hasRoomToSpare(), onRemove }: PanelParts): Panel {
  const table = createEntityTable();
  const warnings = html('div');
  const showWarnings = renderOnChange(warnings, (texts: string[]) =>
    texts.map((text) => html('p', { class: 'hud-problem' }, text)),
  );
  const link = createLinkFields(settings);
  const markers = draws ? [createSwitch('Draw each last snapshot ◇ and pose +', settings, 'showsMarkers')] : [];
  const download = createDownloadButton(recorder, {
    label: 'Download recording',
    title: 'Save the snapshots as the game received them, for: npx ghostline compare FILE',
    fileName: () => 'ghostline-recording.csv',
  });
  const remove = html('button', { type: 'button' }, 'Remove inspector');
  remove.addEventListener('click', onRemove);
  const fields = [...link, ...markers, download];

  const readings = html('div', {}, warnings, table.element);
  const body = html(
    'div',
    { class: 'body' },
    readings,
    html(
      'div',
      {},
      html('p', { class: 'hud-note' }, 'Added to what receive gets, one way'),
      ...[...link, ...markers].map(({ element }) => element),
      html('div', { class: 'actions' }, download.element, remove),
    ),
  );
  const [count, added, alarm] = [
    html('span', { class: 'count' }),
    html('b', { class: 'added' }),
    html('b', { class: 'alarm' }),
  ];
  const fold = createFold(body, open, html('span', {}, 'Ghostline'), count, added, alarm);

  fold.header.addEventListener('click', () => readings.style.removeProperty('min-height'));

  const element = document.createElement('ghostline-inspector');
  const root = element.attachShadow({ mode: 'open' });
  root.append(
    html('style', {}, WIDGET_STYLES, PANEL_STYLES),
    html('section', { 'aria-label': 'Ghostline inspector' }, fold.header, body),
  );
  const mounted = new AbortController();
  leaveInputToGame(root, mounted.signal);

  return {
    element,
    update(probe: Probe): void {
      if (fold.isOpen) for (const field of fields) field.update();
      if (!fold.isReadingDue()) return;
      const report = probe.report();
      const problems = report.entities.reduce((sum, entity) => sum + entity.warnings.length, report.warnings.length);
      setText(count, counted(report.entities.length, 'entity', 'entities'));
      // Even when shut, so that an added link is not forgotten.
      setText(added, nameLink(settings.conditions));
      setText(alarm, problems > 0 ? counted(problems, 'warning', 'warnings') : '');
      if (!fold.isOpen) return;
      showWarnings(report.warnings);
      table.show(report.entities);
      // It only grows, so that the controls under it stay put while entities come and go.
      readings.style.minHeight = `${readings.offsetHeight}px`;
    },
    dispose(): void {
      mounted.abort();
      element.remove();
    },
  };
}
