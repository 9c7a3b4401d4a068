import type { Controls } from '../sim/controls.js';
import { hasRoomToSpare, html } from './dom.js';
import { createInput } from './input/input.js';
import { createOutage } from './network/outage.js';
import { createNetworkPanel } from './network/panel.js';
import type { HudOptions, HudSwitches } from './options.js';
import { createPageMenu } from './page-menu.js';
import { readQuery } from './query.js';
import { createContactNotice } from './race/contact-notice.js';
import { createDashboard } from './race/dashboard.js';
import { createMessages } from './race/messages.js';
import { createMinimap } from './race/minimap.js';
import { createResults } from './race/results.js';
import { createSpeedometer } from './race/speedometer.js';
import { createTags } from './race/tags.js';
import { createSound } from './sound/sound.js';

export interface Hud {
  /** What keys, touches and gamepads ask for right now. Give it to `client.update`. */
  controls(): Controls;
  /** Call it last in each frame. */
  update(): void;
  readonly switches: Readonly<HudSwitches>;
  /** Removes the HUD and its listeners. */
  dispose(): void;
}

/** Lays the race's displays, controls and network panel over the page. */
export function mountHud({
  client,
  remotes,
  predictor,
  toScreen,
  about,
  parent = document.body,
  query = location.search,
  links = [],
}: HudOptions): Hud {
  const settings = readQuery(query);
  const switches = { truePositions: settings.ghosts ?? true, debugLines: settings.debug ?? false };
  if (Object.keys(settings.link).length > 0) client.setLink(settings.link);
  if (settings.autopilot !== undefined) client.autopilot = settings.autopilot;
  if (settings.battery !== undefined) client.batterySaver.enabled = settings.battery;

  const mounted = new AbortController();
  const { signal } = mounted;
  const input = createInput(client, signal);
  const outage = createOutage(client);
  const sound = createSound({ client, throttle: () => input.throttle, isOn: settings.sound, signal });
  const menu = about ? [createPageMenu(about, query, hasRoomToSpare(), signal)] : [];
  const widgets = [
    ...(toScreen ? [createTags(client, switches, toScreen)] : []),
    { element: html('div', { class: 'hud-page' }, ...menu, sound.element), update: sound.update },
    createDashboard(client, switches),
    createMinimap(client),
    createSpeedometer(client),
    input,
    createContactNotice(client),
    createMessages(client),
    createResults(client),
    createNetworkPanel({ client, remotes, predictor, switches, settings, outage, links, signal }),
  ];
  const root = html('div', { class: 'hud' }, ...widgets.map((widget) => widget.element), outage.banner);
  parent.append(root);

  function update(): void {
    root.classList.toggle('hud-touch', input.usesTouch);
    for (const widget of widgets) widget.update();
  }

  update();
  return {
    controls: input.read,
    update,
    switches,
    dispose(): void {
      mounted.abort();
      root.remove();
    },
  };
}
