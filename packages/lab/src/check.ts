/** Throws unless `ok`, naming the option or argument and what it takes. */
export function demand(ok: boolean, name: string, takes: string, value: unknown): void {
  if (ok) return;
  const shown = typeof value === 'string' ? JSON.stringify(value) : String(value).slice(0, 60);
  throw new TypeError(`Ghostline: ${name} must be ${takes}, but is ${shown}`);
}

export const demandPositive = (name: string, value: number): void =>
  demand(Number.isFinite(value) && value > 0, name, 'a number above 0', value);

/** Throws on options left over once the known ones are taken out: they are most often typing slips. */
export function demandNoOthers(owner: string, others: object): void {
  const [name] = Object.keys(others);
  if (name !== undefined) throw new TypeError(`Ghostline: ${owner} has no option "${name}"`);
}
