import type { RaceClient } from '../../client/types.js';
import { html, setAttribute, svg, type Widget } from '../dom.js';
import { createSynth, type Synth } from './synth.js';

interface SoundOptions {
  client: RaceClient;
  /** From 0 to 1. */
  throttle(): number;
  /** Undefined leaves it to the player's last choice. */
  isOn: boolean | undefined;
  signal: AbortSignal;
}

const MUTED_KEY = 'ghostline-race muted';
/** In ms. Cars that rub along each other touch in every tick. */
const BETWEEN_BUMPS = 300;
const ICONS = { speaker: 'M3 9v6h4l5 4V5L7 9z', on: 'M16 9q2 3 0 6m3-9q4 6 0 12', muted: 'm16 9 6 6m0-6-6 6' };

function wasMuted(): boolean {
  try {
    return localStorage.getItem(MUTED_KEY) === 'true';
  } catch {
    return false;
  }
}

function rememberMuted(isMuted: boolean): void {
  try {
    localStorage.setItem(MUTED_KEY, String(isMuted));
  } catch {
    // A browser may forbid storage. The choice then lasts as long as the page.
  }
}

/** The engine and contact sounds, and their mute button. Browsers allow sound only after a key or a tap. */
export function createSound({ client, throttle, isOn, signal }: SoundOptions): Widget {
  const waves = svg('path');
  const icon = svg('svg', { viewBox: '0 0 24 24', 'aria-hidden': 'true' }, svg('path', { d: ICONS.speaker }), waves);
  const button = html('button', { type: 'button', class: 'hud-mute', 'aria-label': 'Mute', title: 'Mute' }, icon);
  let isMuted = isOn === undefined ? wasMuted() : !isOn;
  let audio: AudioContext | undefined;
  let synth: Synth | undefined;
  let heardBumpAt = Number.NEGATIVE_INFINITY;

  function playOrPause(): void {
    if (isMuted || document.hidden) void audio?.suspend();
    else void audio?.resume();
  }

  function start(): void {
    if (!audio && !isMuted && 'AudioContext' in globalThis) {
      audio = new AudioContext();
      synth = createSynth(audio);
    }
    playOrPause();
  }

  button.addEventListener('click', () => {
    isMuted = !isMuted;
    rememberMuted(isMuted);
    start();
  });
  for (const type of ['keydown', 'pointerup']) window.addEventListener(type, start, { signal });
  document.addEventListener('visibilitychange', playOrPause, { signal });
  signal.addEventListener('abort', () => void audio?.close());

  return {
    element: button,
    update(): void {
      setAttribute(button, 'aria-pressed', String(isMuted));
      setAttribute(waves, 'd', isMuted ? ICONS.muted : ICONS.on);
      const { car, status } = client;
      const bumpedAt = car?.bumpedAt ?? Number.NEGATIVE_INFINITY;
      const hasBumped = bumpedAt > heardBumpAt + BETWEEN_BUMPS;
      if (hasBumped) heardBumpAt = bumpedAt;
      if (audio?.state !== 'running') return;
      synth?.rev(status === 'connected' ? car : undefined, client.autopilot ? 1 : throttle());
      if (hasBumped) synth?.bump();
    },
  };
}
