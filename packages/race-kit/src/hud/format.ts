/** A time in ms as `1:02.35`, or dashes when there is none yet. */
export function formatTime(time: number | null): string {
  if (time === null) return '–:––.––';
  const hundredths = Math.floor(Math.max(0, time) / 10);
  const seconds = ((hundredths % 6000) / 100).toFixed(2).padStart(5, '0');
  return `${Math.floor(hundredths / 6000)}:${seconds}`;
}

const ORDINALS = new Intl.PluralRules('en', { type: 'ordinal' });
const SUFFIXES: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'st', two: 'nd', few: 'rd' };

export const ordinalSuffix = (place: number): string => SUFFIXES[ORDINALS.select(place)] ?? 'th';

export const formatMetres = (metres: number): string => `${metres.toFixed(metres < 10 ? 2 : 1)} m`;
