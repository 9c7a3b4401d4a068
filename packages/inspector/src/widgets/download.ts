import type { Recorder } from '@ghostline/core/internal/recorder';
import { html, type Widget } from './dom.js';

/** A browser may read the file a while after the click. */
const FILE_LIFE = 60_000;

interface Wording {
  label: string;
  title: string;
  fileName(): string;
}

/** Offers what a recorder holds, as the file that `ghostline compare` reads. */
export function createDownloadButton(recorder: Recorder, { label, title, fileName }: Wording): Widget {
  const button = html('button', { type: 'button', class: 'hud-download', title }, label);
  button.addEventListener('click', () => {
    const href = URL.createObjectURL(new Blob([recorder.toCsv()], { type: 'text/csv' }));
    html('a', { href, download: fileName() }).click();
    setTimeout(() => URL.revokeObjectURL(href), FILE_LIFE);
  });
  return {
    element: button,
    update: (): void => void button.toggleAttribute('disabled', recorder.size === 0),
  };
}
