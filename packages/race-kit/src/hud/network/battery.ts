import { createSwitch } from '@ghostline/inspector/internal/widgets';
import type { RaceClient } from '../../client/types.js';
import { html, setAttribute, setShown, setText, svg, type Widget } from '../dom.js';
import type { HudOptions } from '../options.js';

/** The longest window and the wait for the next state, in ms. */
const HEARTBEAT = 1100;

const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** The battery saver's switch, its windows of the last 10 s, and what they saved. */
export function createBatterySaver({ batterySaver }: RaceClient, remotes: HudOptions['remotes']): Widget {
  const toggle = createSwitch('Battery saver', batterySaver, 'enabled');
  const windows = svg('path', { fill: 'var(--accent)' });
  const strip = svg(
    'svg',
    { viewBox: '0 0 100 1', preserveAspectRatio: 'none', width: '100%', height: 10, 'aria-hidden': 'true' },
    svg('rect', { width: 100, height: 1, fill: '#ffffff20' }),
    windows,
  );
  const [traffic, energy] = [html('p'), html('p', { class: 'hud-note' })];
  const advice = 'Helps in the countdown, after the finish, parked, or alone on the road. Not in a pack.';
  const readings = html('div', {}, strip, traffic, energy, html('p', { class: 'hud-note' }, advice));
  let wasEnabled = false;
  return {
    element: html('div', { class: 'hud-battery' }, toggle.element, readings),
    update(): void {
      const { enabled, savings } = batterySaver;
      if (enabled !== wasEnabled) remotes.configure({ heartbeat: enabled ? HEARTBEAT : undefined });
      wasEnabled = enabled;
      toggle.update();
      setShown(readings, enabled);
      if (!enabled) return;
      const { recent, modelledEnergy: saved } = savings;
      const bars = recent.map((isQuiet, i) => (isQuiet ? `M${100 - recent.length + i} 0h1v1h-1z` : ''));
      setAttribute(windows, 'd', bars.join(''));
      setText(traffic, `Quiet windows saved ${percent(savings.traffic)} of messages`);
      const [card, wifi, lte] = [saved['forced-sleep'], saved.wifi, saved.lte].map(percent);
      setText(energy, `Modelled radio energy saved: forced-sleep card ${card}, Wi-Fi ${wifi}, LTE ${lte}`);
    },
  };
}
