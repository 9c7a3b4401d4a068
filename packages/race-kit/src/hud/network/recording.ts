import { createRecorder } from '@ghostline/core/internal/recorder';
import { createDownloadButton, type Widget } from '@ghostline/inspector/internal/widgets';
import type { RaceClient } from '../../client/types.js';

/** The player's own car moves every frame, but is recorded about this often, in ms. */
const INTERVAL = 45;
const TITLE = 'Save every car’s laps on this track, for: npx ghostline compare FILE';

/** Records every car from the moment it is mounted, and offers the file that `ghostline compare` reads. */
export function createLapRecorder(client: RaceClient, signal: AbortSignal): Widget {
  const recorder = createRecorder({ interval: INTERVAL });
  const button = createDownloadButton(recorder, {
    label: 'Download the laps (CSV)',
    title: TITLE,
    fileName: () => `ghostline-${client.race?.track.id}.csv`,
  });
  let recordedResets: number | undefined;

  for (const stopListening of [
    client.on('snapshot', (id, snapshot) => recorder.record(id, snapshot)),
    client.on('track', () => recorder.clear()),
  ]) {
    signal.addEventListener('abort', stopListening);
  }

  return {
    element: button.element,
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
      button.update();
    },
  };
}
