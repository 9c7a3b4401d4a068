/** The size of the nearest `<svg>` in its own units, which percentages are shares of. NaN where it does not say. */
export interface Viewport {
  width: number;
  height: number;
}

const PIXELS: Record<string, number> = {
  '': 1,
  px: 1,
  in: 96,
  cm: 96 / 2.54,
  mm: 96 / 25.4,
  q: 96 / 101.6,
  pt: 4 / 3,
  pc: 16,
};
const NUMBER = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?`;
const LENGTH = new RegExp(`^(${NUMBER})\\s*([a-z]{0,2}|%)$`);

/** A length in user units, where 100% is `whole`. NaN for one that cannot be known here, such as `2em`. */
export function toUserUnits(text: string, whole: number): number {
  const [, number, unit] = LENGTH.exec(text.trim().toLowerCase()) ?? [];
  return Number(number) * (unit === '%' ? whole / 100 : PIXELS[unit]);
}

/** What a percentage is a share of, for the attribute of this name. */
export function wholeOf(name: string, { width, height }: Viewport): number {
  if (name === 'r') return Math.hypot(width, height) / Math.SQRT2;
  return /x|width/.test(name) ? width : height;
}

/** The x, y, width and height of a `viewBox`, if it has a usable one. */
export function readViewBox(text: string | null): number[] | undefined {
  const box = text?.match(new RegExp(NUMBER, 'gi'))?.map(Number);
  return box?.length === 4 && box[2] > 0 && box[3] > 0 ? box : undefined;
}
