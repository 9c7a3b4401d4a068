/** Numbers in [0, 1): a counter run through MurmurHash3's finaliser. Each `stream` of a seed is a sequence of its own. */
export function createRandom(seed: number, stream: number): () => number {
  let counter = scramble(scramble(seed) + stream);
  return (): number => {
    counter = (counter + 0x9e3779b9) | 0;
    return scramble(counter) / 2 ** 32;
  };
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
