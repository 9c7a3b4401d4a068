import {
  createFold,
  createPresets,
  createSlider,
  createSwitch,
  type Settings,
  WIDGET_STYLES,
} from '@ghostline/inspector/internal/widgets';
import type { LinkConditions, RaceClient } from '../../client/types.js';
import { hasRoomToSpare, html, setAttribute, setShown, setText, type Widget } from '../dom.js';
import { formatMetres } from '../format.js';
import type { HudOptions, HudSwitches } from '../options.js';
import type { QuerySettings } from '../query.js';
import { createBatterySaver } from './battery.js';
import { LINK_CHOICES, LINK_SLIDERS } from './choices.js';
import { createDrawingPicker } from './drawing-picker.js';
import { createErrorPlot } from './error-plot.js';
import type { Outage } from './outage.js';
import { createLapRecorder } from './recording.js';

interface PanelParts {
  client: RaceClient;
  remotes: HudOptions['remotes'];
  predictor: HudOptions['predictor'];
  outage: Outage;
  switches: HudSwitches;
  settings: QuerySettings;
  links: NonNullable<HudOptions['links']>;
  signal: AbortSignal;
}

/** A correction lasts only until the next server state, so the largest stays on show for this many ms. */
const PEAK_HOLD = 3000;

function grade(roundTrip: number): string {
  if (roundTrip < 150) return 'good';
  return roundTrip < 600 ? 'fair' : 'poor';
}

/** The collapsible panel that spoils this player's link, and shows how well the predictor hides that. */
export function createNetworkPanel(parts: PanelParts): Widget {
  const { client, remotes, switches, settings, outage, links, signal } = parts;
  const asksForAdvanced = settings.predictor?.isAdvanced || settings.convergence || settings.debug;
  const view = { isAdvanced: settings.advanced ?? Boolean(asksForAdvanced) };
  const conditions: Settings<keyof LinkConditions> = {
    get: () => client.link,
    set: (changes) => client.setLink(changes),
  };
  const link = [
    createPresets(conditions, LINK_CHOICES, LINK_SLIDERS),
    ...LINK_SLIDERS.map((slider) => createSlider(conditions, slider)),
  ];
  const picker = createDrawingPicker(parts, settings, view);
  const debugLines = createSwitch('Debug lines', switches, 'debugLines');
  const toggles = [
    createSwitch('True positions', switches, 'truePositions'),
    createSwitch('Autopilot', client, 'autopilot'),
    createSwitch('Advanced', view, 'isAdvanced'),
    debugLines,
  ];
  const fields = [...link, picker, ...toggles];
  const plot = createErrorPlot(client, signal);
  const download = createLapRecorder(client, signal);
  const battery = createBatterySaver(client, remotes, view);
  const ownCar = html('p', { class: 'hud-note' });

  const body = html(
    'div',
    { class: 'hud-network-body' },
    ...settings.problems.map((problem) => html('p', { class: 'hud-problem', role: 'alert' }, problem)),
    html('div', {}, ...link.map(({ element }) => element), picker.element),
    html('div', {}, plot.element, ownCar),
    html('div', { class: 'hud-switches' }, outage.button, outage.element, ...toggles.map(({ element }) => element)),
    battery.element,
    download.element,
    ...links.map(({ text, href }) => html('a', { class: 'hud-note', href, target: '_blank' }, text)),
  );
  const ping = html('b', { class: 'hud-ping' });
  const startsOpen = settings.problems.length > 0 || (settings.panel ?? hasRoomToSpare());
  const fold = createFold(body, startsOpen, html('span', {}, 'Network '), ping);
  let peak = { correction: 0, at: 0 };

  function showReadings(): void {
    const { roundTrip, lead } = client.stats;
    const isConnected = client.status === 'connected' && !outage.isDropped;
    setText(ping, isConnected ? `${Math.round(roundTrip)} ms` : 'offline');
    setAttribute(ping, 'data-grade', isConnected ? grade(roundTrip) : 'poor');
    battery.update();
    if (!fold.isOpen) return;
    setText(ownCar, `Your car: ${Math.round(lead)} ms ahead, corrected ${formatMetres(peak.correction)}`);
    plot.update();
  }

  return {
    element: html(
      'section',
      { class: 'hud-network hud-card', 'aria-label': 'Network' },
      html('style', {}, WIDGET_STYLES),
      fold.header,
      body,
    ),
    update(): void {
      download.update();
      outage.update();
      setShown(debugLines.element, view.isAdvanced || switches.debugLines);
      if (fold.isOpen) for (const field of fields) field.update();
      const now = performance.now();
      const { correction } = client.stats;
      if (correction >= peak.correction || now - peak.at > PEAK_HOLD) peak = { correction, at: now };
      if (fold.isReadingDue()) showReadings();
    },
  };
}
