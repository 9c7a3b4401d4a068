import { TICK_MS } from '@ghostline/race-kit/internal/duel';
import { Heat } from './heat.js';
import { find, mountRow, setText } from './row.js';

const form = find<HTMLFormElement>(document, 'form');
const sliders = [...form.querySelectorAll<HTMLInputElement>('[type=range]')];
const field = (name: string): HTMLInputElement => find<HTMLInputElement>(form, `[name=${name}]`);
const rows = ['#without', '#with'].map((selector) => mountRow(find(document, selector)));
const query = new URLSearchParams(location.search);
const wantsStillness = matchMedia('(prefers-reduced-motion: reduce)');

let seed = /^\d{1,9}$/.test(query.get('seed') ?? '') ? Number(query.get('seed')) : 1;
let request = 0;

/** Runs the present heat under both schemes: in real time, or straight to its photo. */
function race(isLive: boolean): void {
  for (const { previousElementSibling: reading, value } of sliders) if (reading) setText(reading, value);
  const [latency, jitter, loss, delta] = ['latency', 'jitter', 'loss', 'delta'].map(
    (name) => field(name).valueAsNumber,
  );
  const shared = { link: { latency, jitter, loss: loss / 100 }, seed, deadReckoning: field('reckon').checked };
  const heats = [new Heat({ ...shared, delta: undefined }), new Heat({ ...shared, delta })];
  const start = performance.now();

  function frame(): void {
    const tick = isLive && !wantsStillness.matches ? (performance.now() - start) / TICK_MS : Infinity;
    for (const [i, heat] of heats.entries()) {
      heat.runTo(tick);
      rows[i](heat);
    }
    const { result } = heats[0].truth;
    setText(find(document, '#truth'), result ? `Heat ${seed}. In truth: ${result}.` : `Heat ${seed}.`);
    if (heats.some(({ outcome }) => outcome === 'racing')) request = requestAnimationFrame(frame);
  }

  cancelAnimationFrame(request);
  frame();
}

// A slider holds a number to its own range.
for (const slider of sliders) {
  const value = Number.parseFloat(query.get(slider.name) ?? '');
  if (Number.isFinite(value)) slider.valueAsNumber = value;
}
field('reckon').checked = query.get('reckon') === '1';
form.addEventListener('input', () => race(false));
form.addEventListener('submit', (event) => {
  event.preventDefault();
  seed++;
  race(true);
});
race(true);
