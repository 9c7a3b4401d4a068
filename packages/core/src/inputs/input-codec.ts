// Format version 1: a magic byte, the version, the first tick and the number of inputs (varints), a column of bits for
// each field, and a CRC-16 seeded by the declaration. A column is the first input's level, a width in bits, and each
// later input's change of level at that width. So a field that is held still costs nothing for each input.
import { demand, isObject } from '../check.js';
import { type Bytes, crc16, LARGEST_COUNT, Reader, Writer } from '../codec/bytes.js';
import { modulo } from '../math/scalar.js';
import { BitReader, BitWriter, bitsFor } from './bits.js';
import { createQuantizers, type InputField, type InputOf } from './fields.js';

/** An input, and the tick that it is for. */
export interface TickInput<Input> {
  /** The input takes the game from the tick before to this one. */
  readonly tick: number;
  /** What the player did. */
  readonly input: Input;
}

/** Packs runs of inputs. Each packet stands alone, so any may be lost. Both sides need the same fields. */
export interface InputCodec<Input, Packet = Bytes> {
  /** Nothing pressed: each button is false, and each number is the value nearest to 0. */
  readonly neutral: Readonly<Input>;
  /** A copy of the input, rounded exactly as the server will decode it. Predict with this one. */
  quantize(input: Readonly<Input>): Input;
  /** Packs the inputs of consecutive ticks, oldest first. Of more than 600, the rest wait for a later packet. */
  encode(inputs: readonly TickInput<Input>[]): Packet;
  /** Never throws: anything that `encode` did not make, with these same fields, gives undefined. */
  decode(packet: unknown): TickInput<Input>[] | undefined;
}

/** Like the snapshot codec's 0xc1, it starts no UTF-8 text. */
const MAGIC = 0xc0;
const VERSION = 1;
/** Ten seconds at 60 Hz. */
const MOST_INPUTS = 600;

/** Changes wrap round the range and alternate in sign (0, −1, 1, −2…), so none needs more bits than a level does. */
function encodeChange(change: number, levels: number): number {
  const up = modulo(change, levels);
  return 2 * up < levels ? 2 * up : 2 * (levels - up) - 1;
}

const decodeChange = (code: number): number => (code % 2 ? -(code + 1) / 2 : code / 2);

function writeColumn(out: BitWriter, column: readonly number[], steps: number): void {
  const changes = column.slice(1).map((level, i) => encodeChange(level - column[i], steps + 1));
  const width = bitsFor(Math.max(0, ...changes));
  out.write(column[0] ?? 0, bitsFor(steps));
  out.write(width, bitsFor(bitsFor(steps)));
  for (const change of changes) out.write(change, width);
}

/** Whatever the bits, each level is within the field's range: a forged packet can hold no stronger input than a real one. */
function readColumn(from: BitReader, count: number, steps: number): number[] {
  const column = [from.read(bitsFor(steps)) % (steps + 1)];
  const width = from.read(bitsFor(bitsFor(steps)));
  for (let i = 1; i < count; i++) column.push(modulo(column[i - 1] + decodeChange(from.read(width)), steps + 1));
  return column;
}

function bytesOf(packet: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(packet)) return new Uint8Array(packet.buffer, packet.byteOffset, packet.byteLength);
  // Not `instanceof`: a buffer may come from another realm.
  const isBuffer = Object.prototype.toString.call(packet) === '[object ArrayBuffer]';
  return isBuffer ? new Uint8Array(packet as ArrayBuffer) : undefined;
}

/**
 * Makes a binary codec for a player's inputs, from a declaration of their fields.
 *
 * @example
 * const codec = createInputCodec({
 *   steer: { min: -1, max: 1 },
 *   weapon: { min: 0, max: 5, integer: true },
 *   fire: 'boolean',
 * });
 * const input = codec.quantize({ steer: 0.3, weapon: 2, fire: false });
 * socket.send(codec.encode([{ tick: 1, input }]));
 */
export function createInputCodec<Fields extends Record<string, InputField>>(
  fields: Fields,
): InputCodec<InputOf<Fields>> {
  type Input = InputOf<Fields>;
  const quantizers = createQuantizers(fields);
  // The fields seed the checksum, so a codec with other fields refuses the packet instead of misreading it.
  const signature = new Writer();
  signature.text(quantizers.map(({ name, steps, toValue }) => [name, steps, toValue(0), toValue(steps)]).join());
  const seed = crc16(signature.bytes, signature.bytes.length, 0xffff);

  const toInput = (levelOf: (field: number) => number): Input =>
    Object.fromEntries(quantizers.map(({ name, toValue }, field) => [name, toValue(levelOf(field))])) as Input;

  function quantize(input: Readonly<Record<string, unknown>>): Input {
    demand(isObject(input), 'an input', 'an object', input);
    return toInput((field) => quantizers[field].toLevel(input[quantizers[field].name]));
  }

  function encode(inputs: readonly TickInput<Input>[]): Bytes {
    const run = inputs.slice(0, MOST_INPUTS);
    const first = run[0]?.tick ?? 0;
    const isRun = Number.isInteger(first) && first >= 0 && run.every(({ tick }, i) => tick === first + i);
    const ticks = run.map(({ tick }) => tick);
    demand(isRun && first <= LARGEST_COUNT, 'the ticks of a packet', 'consecutive whole numbers, 0 or more', ticks);
    const out = new Writer();
    out.bytes.push(MAGIC, VERSION);
    out.unsigned(first);
    out.unsigned(run.length);
    const bits = new BitWriter(out.bytes);
    for (const { name, steps, toLevel } of quantizers) {
      const column = run.map(({ input }) => toLevel(input[name]));
      writeColumn(bits, column, steps);
    }
    out.fixed(crc16(out.bytes, out.bytes.length, seed), 2);
    return Uint8Array.from(out.bytes);
  }

  function read(from: Reader): TickInput<Input>[] | undefined {
    if (from.byte() !== MAGIC || from.byte() !== VERSION) return undefined;
    const first = from.unsigned();
    const count = from.unsigned();
    if (first > LARGEST_COUNT || count > MOST_INPUTS) return undefined;
    const bits = new BitReader(() => from.byte());
    const columns = quantizers.map(({ steps }) => readColumn(bits, count, steps));
    if (crc16(from.bytes, from.at, seed) !== from.fixed(2) || from.at < from.bytes.length) return undefined;
    return Array.from({ length: count }, (_, i) => ({ tick: first + i, input: toInput((field) => columns[field][i]) }));
  }

  function decode(packet: unknown): TickInput<Input>[] | undefined {
    try {
      const bytes = bytesOf(packet);
      return bytes && read(new Reader(bytes));
    } catch {
      // It is cut short, or its buffer was detached.
      return undefined;
    }
  }

  return { neutral: Object.freeze(quantize({})), quantize, encode, decode };
}
