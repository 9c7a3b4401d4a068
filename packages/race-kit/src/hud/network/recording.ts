import { createRecorder } from '@ghostline/core/internal/recorder';
import { createDownloadButton } from '@ghostline/inspector/internal/widgets';
import type { RaceClient } from '../../client/types.js';
import type { Track } from '../../track/track.js';
import { html, setText, type Widget } from '../dom.js';

/** The player's own car moves every frame, but is recorded about this often, in ms. */
const INTERVAL = 45;
/** In ms of racing. A shorter recording, such as a countdown that the server's restart cut off, replaces no other. */
const WORTH_KEEPING = 5000;
const TITLE = 'Save every car’s laps, for: npx ghostline compare FILE. They are held until you leave this page.';

/** One race's recording, and the button that saves it. */
class Recording {
  /** How long the cars were seen racing, in ms. */
  raced = 0;
  readonly #recorder = createRecorder({ interval: INTERVAL });
  readonly #button: Widget;
  #samples = 0;
  #span: { from: number; to: number } | undefined;

  constructor(private readonly track: Track) {
    const fileName = (): string => `ghostline-${track.id}.csv`;
    this.#button = createDownloadButton(this.#recorder, { label: '', title: TITLE, fileName });
  }

  get element(): Element {
    return this.#button.element;
  }

  record(...[id, snapshot]: Parameters<ReturnType<typeof createRecorder>['record']>): boolean {
    if (!this.#recorder.record(id, snapshot)) return false;
    this.#samples++;
    this.#span ??= { from: snapshot.time, to: snapshot.time };
    this.#span.to = Math.max(this.#span.to, snapshot.time);
    return true;
  }

  show(race: string): void {
    // A full recorder drops its oldest samples.
    const share = this.#recorder.size / (this.#samples || 1);
    const seconds = Math.round((share * (this.#span ? this.#span.to - this.#span.from : 0)) / 1000);
    const held = `${this.#recorder.size < this.#samples ? 'last ' : ''}${seconds} s`;
    setText(this.element, `Download ${race}: ${this.track.name}, ${held}`);
    this.#button.update();
  }
}

/** Records every car, and offers this race and the last as files for `ghostline compare`. */
export function createLapRecorder(client: RaceClient, signal: AbortSignal): Widget {
  const element = html('div', { class: 'hud-downloads hud-wide' });
  let current: Recording | undefined;
  let last: Recording | undefined;
  let joinedAt: number | undefined;
  let recordedResets: number | undefined;

  function begin(track: Track): void {
    if (current && current.raced >= WORTH_KEEPING) last = current;
    current = new Recording(track);
    joinedAt = undefined;
    last?.show('the last race');
    element.replaceChildren(current.element, ...(last ? [last.element] : []));
  }

  if (client.race) begin(client.race.track);
  for (const stopListening of [
    client.on('snapshot', (id, snapshot) => current?.record(id, snapshot)),
    client.on('track', begin),
  ]) {
    signal.addEventListener('abort', stopListening);
  }

  return {
    element,
    update(): void {
      const { car, race, drawTime: time } = client;
      if (!current || !car || !race) return;
      const snapshot = { time, position: car.position, rotation: car.heading, teleport: car.resets !== recordedResets };
      if (current.record('you', snapshot)) recordedResets = car.resets;
      joinedAt ??= time;
      current.raced = time - Math.max(joinedAt, race.startsAt);
      current.show('this race');
    },
  };
}
