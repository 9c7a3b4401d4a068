import { createSwitch } from '@ghostline/inspector/internal/widgets';
import type { Savings } from '../../client/savings.js';
import type { RaceClient } from '../../client/types.js';
import { html, setAttribute, setShown, setText, svg, type Widget } from '../dom.js';
import type { HudOptions } from '../options.js';

/** The longest window and the wait for the next state, in ms. */
const HEARTBEAT = 1100;

const RADIOS = { 'forced-sleep': 'a card that sleeps on command', wifi: 'Wi-Fi', lte: 'LTE' } as const;

const percentOf = (share: number): number => Math.round(100 * share);

function describeTraffic({ traffic }: Savings): string {
  const saved = percentOf(traffic);
  if (saved >= 0) return `Quiet windows saved ${saved}% of messages.`;
  return `${-saved}% more messages: asking for quiet windows takes some, and few have been granted.`;
}

function describeEnergy({ modelledEnergy }: Savings): string {
  const radios = Object.entries(RADIOS).map(([kind, name]) => {
    const saved = percentOf(modelledEnergy[kind as keyof typeof RADIOS]);
    return { text: `${name} ${Math.abs(saved)}% ${saved < 0 ? 'more' : 'less'}`, costs: saved < 0 };
  });
  const reason = ' More, as the requests and wake-ups cost more than the sleep between them saves.';
  return `Modelled radio energy: ${radios.map(({ text }) => text).join(', ')}.${radios.some(({ costs }) => costs) ? reason : ''}`;
}

/** The battery saver's switch, its windows of the last 10 s, and what they saved. */
export function createBatterySaver(
  { batterySaver }: RaceClient,
  remotes: HudOptions['remotes'],
  view: { readonly isAdvanced: boolean },
): Widget {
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
      const { recent } = savings;
      const bars = recent.map((isQuiet, i) => (isQuiet ? `M${100 - recent.length + i} 0h1v1h-1z` : ''));
      setAttribute(windows, 'd', bars.join(''));
      setText(traffic, describeTraffic(savings));
      setShown(energy, view.isAdvanced);
      if (view.isAdvanced) setText(energy, describeEnergy(savings));
    },
  };
}
