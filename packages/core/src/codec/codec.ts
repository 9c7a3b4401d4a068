// Snapshots as bytes. This file frames a buffer: a header, one snapshot or a batch, and a checksum. `fields.ts`
// quantises one snapshot's fields, behind flags that say which are present. `bytes.ts` reads and writes the varints.
import { A_POSITIVE_NUMBER, checkOptions, demand, isObject, show } from '../check.js';
import type { EntityId, Snapshot } from '../types/remotes.js';
import { type Bytes, crc16, DecodeError, Reader, Writer } from './bytes.js';
import { needsVersion2, readFields, readId, type Steps, writeFields, writeId } from './fields.js';

/** Each value is rounded to the nearest multiple of its step. Too fine costs bytes; too coarse, and entities jitter. */
export interface CodecOptions {
  /** In the unit of `time`: for seconds, give 0.001. Too coarse, and speeds that are estimated from positions jitter. Default: 1. */
  timeStep?: number;
  /** In the game's unit. Too coarse, and slow entities move in steps. Default: 0.01, a centimetre in metres. */
  positionStep?: number;
  /**
   * For velocity and acceleration, per second and per second squared. Too coarse, and predictions drift between
   * snapshots. Default: the same as `positionStep`.
   */
  velocityStep?: number;
  /**
   * For rotation and spin, in radians and radians per second. Too coarse, and entities turn in steps. Default: 0.001.
   */
  angleStep?: number;
}

/** One entity's snapshot in a batch. */
export interface BatchEntry<Data = unknown> {
  /** Whose snapshot it is. A number that is negative, fractional or above 2⁵⁰ is decoded as a string. */
  id: EntityId;
  /** Its state. */
  snapshot: Snapshot<Data>;
}

/** Packs snapshots into bytes. Each buffer stands alone, so any may be lost. Both sides need the same options. */
export interface Codec<Data = unknown> {
  /** Packs one snapshot. Throws if it is faulty. */
  encode(snapshot: Snapshot<Data>): Bytes;
  /** Throws a `DecodeError` on a buffer that `encode` did not make. */
  decode(buffer: ArrayBuffer | ArrayBufferView): Snapshot<Data>;
  /** Packs up to 65,536 snapshots with their ids, which share one header and checksum. Throws if any is faulty. */
  encodeBatch(entries: readonly BatchEntry<Data>[]): Bytes;
  /** Throws a `DecodeError` on a buffer that `encodeBatch` did not make, and then returns none of it. */
  decodeBatch(buffer: ArrayBuffer | ArrayBufferView): BatchEntry<Data>[];
}

/** No UTF-8 text starts with this byte, and MessagePack never uses it. */
const MAGIC = 0xc1;
/** Version 2 adds `parent` and `values`. A buffer with neither is still written as version 1, for older receivers. */
const VERSION = 2;
const [SINGLE, BATCH] = [0, 1];
const MOST_ENTRIES = 65_536;
/** A full batch of cars takes under 2 MB. */
const MOST_BYTES = 2 ** 24;

function bytesOf(buffer: unknown): Uint8Array {
  if (ArrayBuffer.isView(buffer)) return new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.byteLength);
  // Not `instanceof`: a buffer may come from another realm.
  if (Object.prototype.toString.call(buffer) === '[object ArrayBuffer]') return new Uint8Array(buffer as ArrayBuffer);
  const hint = "On a WebSocket, set binaryType to 'arraybuffer'";
  throw new DecodeError('foreign', `it must be an ArrayBuffer or a view of one, but is ${show(buffer)}. ${hint}`);
}

function readHeader(from: Reader, kind: number): void {
  if (from.byte() !== MAGIC) throw new DecodeError('foreign', 'it is not a Ghostline snapshot');
  const head = from.byte();
  if (head >> 1 < 1 || head >> 1 > VERSION) {
    throw new DecodeError('version', `it has format version ${head >> 1}, and this Ghostline reads 1 to ${VERSION}`);
  }
  if ((head & 1) === kind) return;
  throw new DecodeError(
    'foreign',
    kind === BATCH ? 'it holds one snapshot: use decode' : 'it holds a batch: use decodeBatch',
  );
}

/**
 * Makes a binary codec for snapshots.
 *
 * @example
 * const codec = createCodec({ positionStep: 0.01 });
 * socket.send(codec.encode({ time, position, velocity }));
 *
 * // On the other side
 * socket.binaryType = 'arraybuffer';
 * socket.onmessage = (event) => remotes.receive(id, codec.decode(event.data), performance.now());
 */
export function createCodec<Data = unknown>(options: CodecOptions = {}): Codec<Data> {
  const step = A_POSITIVE_NUMBER;
  checkOptions('createCodec', options, { timeStep: step, positionStep: step, velocityStep: step, angleStep: step });
  const { timeStep = 1, positionStep = 0.01, velocityStep = positionStep, angleStep = 0.001 } = options;
  const steps: Steps = { time: timeStep, position: positionStep, velocity: velocityStep, angle: angleStep };
  // The steps seed the checksum, so a codec with other steps refuses the buffer instead of scaling it wrongly.
  const signature = Array.from(Object.values(steps).join(), (character) => character.charCodeAt(0));
  const seed = crc16(signature, signature.length, 0xffff);

  function pack(kind: number, snapshots: Snapshot[], write: (out: Writer) => void): Bytes {
    const out = new Writer();
    out.bytes.push(MAGIC, 2 * (snapshots.some(needsVersion2) ? 2 : 1) + kind);
    write(out);
    const size = out.bytes.length + 2;
    if (size > MOST_BYTES)
      throw new RangeError(`Ghostline: this would encode to ${size} bytes, over the limit of ${MOST_BYTES}`);
    out.fixed(crc16(out.bytes, out.bytes.length, seed), 2);
    return Uint8Array.from(out.bytes);
  }

  function unpack<Result>(kind: number, buffer: unknown, read: (from: Reader) => Result): Result {
    const from = new Reader(bytesOf(buffer));
    const size = from.bytes.length;
    if (size > MOST_BYTES) throw new DecodeError('foreign', `it has ${size} bytes, over the limit of ${MOST_BYTES}`);
    readHeader(from, kind);
    const result = read(from);
    if (crc16(from.bytes, from.at, seed) !== from.fixed(2)) {
      throw new DecodeError(
        'damaged',
        'its checksum is wrong: it is damaged, or its codec has other steps than this one',
      );
    }
    const extra = from.bytes.length - from.at;
    if (extra > 0) throw new DecodeError('damaged', `it goes on for ${extra} bytes after its end`);
    return result;
  }

  function readBatch(from: Reader): BatchEntry<Data>[] {
    const count = from.unsigned();
    if (count > MOST_ENTRIES) throw new DecodeError('damaged', `it is damaged: it claims ${count} snapshots`);
    const base = { count: 0 };
    const entries: BatchEntry<Data>[] = [];
    while (entries.length < count) {
      entries.push({ id: readId(from), snapshot: readFields(from, steps, base) as Snapshot<Data> });
    }
    return entries;
  }

  return {
    encode: (snapshot: Snapshot<Data>): Bytes =>
      pack(SINGLE, [snapshot], (out) => writeFields(out, snapshot, steps, { count: 0 })),
    decode: (buffer: unknown): Snapshot<Data> =>
      unpack(SINGLE, buffer, (from) => readFields(from, steps, { count: 0 }) as Snapshot<Data>),
    encodeBatch(entries: readonly BatchEntry<Data>[]): Bytes {
      const isBatch = Array.isArray(entries) && entries.length <= MOST_ENTRIES && Array.from(entries).every(isObject);
      demand(isBatch, 'a batch', `an array of up to ${MOST_ENTRIES} entries like { id, snapshot }`, entries);
      const base = { count: 0 };
      const snapshots = entries.map(({ snapshot }) => snapshot);
      return pack(BATCH, snapshots, (out) => {
        out.unsigned(entries.length);
        for (const { id, snapshot } of entries) {
          writeId(out, id);
          writeFields(out, snapshot, steps, base);
        }
      });
    },
    decodeBatch: (buffer: unknown): BatchEntry<Data>[] => unpack(BATCH, buffer, readBatch),
  };
}
