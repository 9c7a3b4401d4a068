import { createRecorder } from '@ghostline/inspector/internal/recorder';
import type { RaceClient } from '../../client/types.js';
import { html, type Widget } from '../dom.js';

/** The player's own car moves every frame, but is recorded about this often, in ms. */
const INTERVAL = 45;
/** A browser may read the file a while after the click. */
const FILE_LIFE = 60_000;
const TITLE = 'Save every car’s laps on this track, for: npx ghostline compare FILE';

/** Records every car from the moment it is mounted, and offers the file that `ghostline compare` reads. */
export function createDownloadButton(client: RaceClient, signal: AbortSignal): Widget {
  const recorder = createRecorder({ interval: INTERVAL });
  const button = html('button', { type: 'button', class: 'hud-download', title: TITLE }, 'Download the laps (CSV)');
  let recordedResets: number | undefined;

  for (const stopListening of [
    client.on('snapshot', (id, snapshot) => recorder.record(id, snapshot)),
    client.on('track', () => recorder.clear()),
  ]) {
    signal.addEventListener('abort', stopListening);
  }

  button.addEventListener('click', () => {
    const href = URL.createObjectURL(new Blob([recorder.toCsv()], { type: 'text/csv' }));
    html('a', { href, download: `ghostline-${client.race?.track.id}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), FILE_LIFE);
  });

  return {
    element: button,
    update(): void {
      const { car, drawTime: time } = client;
      if (car) {
        const snapshot = {
          time,
          position: car.position,
          rotation: car.heading,
          teleport: car.resets !== recordedResets,
        };
        if (recorder.record('you', snapshot)) recordedResets = car.resets;
      }
      button.toggleAttribute('disabled', recorder.size === 0);
    },
  };
}
