/** Park and Miller's generator: numbers from 0 up to 1. */
export function randomFrom(seed: number): () => number {
  let state = 1 + ((seed * 48_271 + 12_345) % 2_147_483_646);
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return (state - 1) / 2_147_483_646;
  };
}
