import type { VNode } from 'vue';
import type { Range } from './ranges.js';

const inputOf = (event: Event): string => (event.target as HTMLInputElement).value;

export function slider({ label, unit, min, max, step }: Range, value: number, set: (value: number) => void): VNode {
  return (
    <label class="live-field">
      <span>
        {label} <b>{`${value} ${unit}`}</b>
      </span>
      <input
        type="range"
        min={min}
        max={max}
        step={step}
        value={value}
        onInput={(event) => set(Number(inputOf(event)))}
      />
    </label>
  );
}

export function menu<Key extends string>(
  label: string,
  choices: Record<Key, string>,
  value: Key,
  set: (value: Key) => void,
): VNode {
  return (
    <label class="live-field">
      <span>{label}</span>
      <select onChange={(event) => set(inputOf(event) as Key)}>
        {Object.entries<string>(choices).map(([key, name]) => (
          <option value={key} selected={key === value}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
