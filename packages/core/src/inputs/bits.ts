/** How many bits hold the whole numbers from 0 to `largest`. */
export const bitsFor = (largest: number): number => 32 - Math.clz32(largest);

/** Appends numbers to bytes, lowest bit first. */
export class BitWriter {
  #used = 8;

  constructor(private readonly bytes: number[]) {}

  write(value: number, bits: number): void {
    for (let i = 0; i < bits; i++) {
      if (this.#used === 8) {
        this.bytes.push(0);
        this.#used = 0;
      }
      this.bytes[this.bytes.length - 1] |= ((value >>> i) & 1) << this.#used++;
    }
  }
}

/** Reads what `BitWriter` wrote. `nextByte` is called only when a bit of that byte is needed. */
export class BitReader {
  #byte = 0;
  #used = 8;

  constructor(private readonly nextByte: () => number) {}

  read(bits: number): number {
    let value = 0;
    for (let i = 0; i < bits; i++) {
      if (this.#used === 8) {
        this.#byte = this.nextByte();
        this.#used = 0;
      }
      value |= ((this.#byte >> this.#used++) & 1) << i;
    }
    return value;
  }
}
