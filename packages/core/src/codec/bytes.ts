/** `Uint8Array<ArrayBuffer>`, written so that TypeScript before 5.7 can read it. */
export type Bytes = ReturnType<Uint8Array['slice']>;

/** Why a buffer could not be decoded. */
export type DecodeFault = 'foreign' | 'version' | 'truncated' | 'damaged';

/** What `decode` and `decodeBatch` throw, whatever the bytes. */
export class DecodeError extends Error {
  /** For telling it from other errors without `instanceof`. */
  override readonly name = 'DecodeError';

  constructor(
    /** Why the buffer was refused. */
    readonly fault: DecodeFault,
    reason: string,
  ) {
    super(`Ghostline: cannot decode this buffer: ${reason}`);
  }
}

/** Twice this, or the difference of two such, is still an exact double. */
export const LARGEST_COUNT = 2 ** 50;
const LONGEST_VARINT = 8;

/** CRC-16/CCITT. It catches every change that lies within 16 bits. */
export function crc16(bytes: ArrayLike<number>, end: number, seed: number): number {
  let crc = seed;
  for (let i = 0; i < end; i++) {
    let x = (crc >> 8) ^ bytes[i];
    x ^= x >> 4;
    crc = ((crc << 8) ^ (x << 12) ^ (x << 5) ^ x) & 0xffff;
  }
  return crc;
}

/** Whole numbers take seven bits a byte, lowest first, so small ones are short and no range need be declared. */
export class Writer {
  readonly bytes: number[] = [];

  unsigned(value: number): void {
    let left = value;
    for (; left >= 128; left = Math.floor(left / 128)) this.bytes.push(128 + (left % 128));
    this.bytes.push(left);
  }

  signed(value: number): void {
    this.unsigned(value < 0 ? -2 * value - 1 : 2 * value);
  }

  fixed(value: number, size: number): void {
    for (let i = 0; i < size; i++) this.bytes.push((value >>> (8 * i)) & 255);
  }

  /** One number per UTF-16 unit: ASCII takes a byte, and no string is altered. The caller writes the length. */
  text(value: string): void {
    for (let i = 0; i < value.length; i++) this.unsigned(value.charCodeAt(i));
  }
}

export class Reader {
  at = 0;

  constructor(readonly bytes: Uint8Array) {}

  byte(): number {
    if (this.at < this.bytes.length) return this.bytes[this.at++];
    throw new DecodeError('truncated', `it is cut short, ending after ${this.bytes.length} bytes`);
  }

  unsigned(): number {
    let value = 0;
    for (let i = 0; i < LONGEST_VARINT; i++) {
      const byte = this.byte();
      value += (byte & 127) * 128 ** i;
      if (byte < 128) return value;
    }
    throw new DecodeError('damaged', `it is damaged: the number before byte ${this.at} is too long`);
  }

  signed(): number {
    const value = this.unsigned();
    return value % 2 ? -(value + 1) / 2 : value / 2;
  }

  fixed(size: number): number {
    let value = 0;
    for (let i = 0; i < size; i++) value += this.byte() * 256 ** i;
    return value;
  }

  text(length: number): string {
    let value = '';
    for (let i = 0; i < length; i++) value += String.fromCharCode(this.unsigned());
    return value;
  }
}
