import { LINK_PRESETS, type LinkPresetName } from '@ghostline/core/internal/link';
import type { Conditions, ProbeSettings } from '../probe/index.js';
import { createPresets, createSlider, createSwitch, LINK_LABELS, type Slider, type Widget } from '../widgets/index.js';

type Name = Exclude<keyof Conditions, 'transport'>;

const SLIDERS: readonly Slider<Name>[] = [
  { condition: 'latency', label: 'Latency', unit: 'ms', scale: 1, max: 1500, step: 5 },
  { condition: 'jitter', label: 'Jitter', unit: 'ms', scale: 1, max: 500, step: 1 },
  { condition: 'loss', label: 'Loss', unit: '%', scale: 100, max: 100, step: 0.5 },
];

const NONE = { label: 'None', conditions: { latency: 0, jitter: 0, loss: 0, burstLength: 1 } };

/** The controls of the added link. */
export function createLinkFields(settings: ProbeSettings): Widget[] {
  const get = (): Conditions => settings.conditions;
  const set = (changes: Partial<Conditions>): void => {
    settings.conditions = { ...settings.conditions, ...changes };
  };
  const presets = (['wifi', '4g', '3g', 'satellite', 'gprs'] satisfies LinkPresetName[]).map((name) => {
    const { latency, jitter, loss, burstLength } = LINK_PRESETS[name];
    return { label: LINK_LABELS[name], conditions: { latency, jitter, loss, burstLength } };
  });
  const transport = {
    get resends(): boolean {
      return get().transport === 'tcp';
    },
    set resends(resends: boolean) {
      set({ transport: resends ? 'tcp' : 'udp' });
    },
  };
  return [
    createPresets<Name>({ get, set }, [NONE, ...presets], SLIDERS),
    ...SLIDERS.map((slider) => createSlider<Name>({ get, set }, slider)),
    createSwitch('Resend what is lost, as a WebSocket does', transport, 'resends'),
    createSwitch('Raise the game’s latency option to match', settings, 'raisesLatency'),
  ];
}
