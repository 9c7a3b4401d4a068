function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  // `String` throws on an object from a file that has a "toString" field.
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'an array' : 'an object';
  return String(value).slice(0, 40);
}

/** Throws unless `ok`, naming the option or argument and what it takes. */
export function demand(ok: boolean, name: string, takes: string, value: unknown): asserts ok {
  if (ok) return;
  throw new TypeError(`Ghostline: ${name} must be ${takes}, but is ${show(value)}`);
}

export function demandCount(name: string, value: unknown, least = 1): void {
  demand(Number.isSafeInteger(value) && (value as number) >= least, name, `a whole number, ${least} or more`, value);
}

export function demandTickRate(owner: string, value: number): void {
  demand(Number.isFinite(value) && value > 0, `the option "tickRate" of ${owner}`, 'a number above 0', value);
}

/** An unknown option is most often a typing slip. */
export function demandKnown(owner: string, options: object, known: readonly string[]): void {
  demand(typeof options === 'object' && options !== null, `the options of ${owner}`, 'an object', options);
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) throw new TypeError(`Ghostline: ${owner} has no option "${unknown}". It takes ${known.join(', ')}`);
}
