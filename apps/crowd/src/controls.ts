export interface Settings {
  cars: number;
  latency: number;
  predictor: string;
  engine: string;
  camera: string;
}

const form = document.querySelector('form') as HTMLFormElement;
const fields = [...form.querySelectorAll<HTMLInputElement | HTMLSelectElement>('[name]')];

/** Sets the form from the URL. A slider keeps its own value in range. */
export function restoreSettings(): Settings {
  const query = new URLSearchParams(location.search);
  for (const field of fields) {
    const value = query.get(field.name);
    if (!value) continue;
    const isKnown =
      field instanceof HTMLSelectElement
        ? [...field.options].some((option) => option.value === value)
        : String(Number.parseInt(value, 10)) === value;
    if (isKnown) field.value = value;
  }
  return readSettings();
}

function readSettings(): Settings {
  for (const label of form.querySelectorAll('span')) {
    const { valueAsNumber } = label.nextElementSibling as HTMLInputElement;
    label.textContent = valueAsNumber.toLocaleString('en') + label.dataset.unit;
  }
  const { cars, latency, predictor, engine, camera } = Object.fromEntries(
    fields.map(({ name, value }) => [name, value]),
  );
  return { cars: Number(cars), latency: Number(latency), predictor, engine, camera };
}

/** Tells of each change, and keeps the URL in step. Another engine loads the page anew. */
export function watchSettings(onChange: (settings: Settings) => void): void {
  form.addEventListener('input', () => onChange(readSettings()));
  form.addEventListener('change', ({ target }) => {
    history.replaceState(null, '', `?${new URLSearchParams(fields.map(({ name, value }) => [name, value]))}`);
    if ((target as HTMLSelectElement).name === 'engine') location.reload();
  });
}
