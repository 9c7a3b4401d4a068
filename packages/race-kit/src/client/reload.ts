import { JOIN_PARAMETERS } from '../protocol/join.js';

/** The same in every engine and on any simulated link, but another room, name or track asks for a new car. */
function keyOf(url: string): string {
  const query = new URL(url).searchParams;
  return `ghostline-race ${JSON.stringify(JOIN_PARAMETERS.map((name) => query.get(name)))}`;
}

/** Leaves a car's token for the next page in this tab. */
export function saveToken(url: string, token: string): void {
  try {
    sessionStorage.setItem(keyOf(url), token);
  } catch {
    // A browser may forbid storage. The next page then joins anew.
  }
}

/** Removes the token too: a duplicated tab gets a copy of the storage, and must not take this tab's car. */
export function takeToken(url: string): string | undefined {
  try {
    const token = sessionStorage.getItem(keyOf(url));
    sessionStorage.removeItem(keyOf(url));
    return token ?? undefined;
  } catch {
    return undefined;
  }
}
