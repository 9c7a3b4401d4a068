import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createCodec, DecodeError } from '../../src/index.js';

const SEEDED = { seed: 4, numRuns: 200 };
const codec = createCodec();
const number = (most) => fc.integer({ min: -1e9, max: 1e9 }).map((n) => (n / 1e9) * most);
const vector = fc.record({
  x: number(1e6),
  y: fc.oneof(number(1e3), fc.constant(0)),
  z: fc.oneof(number(9), fc.constant(0)),
});
const snapshots = fc.record(
  {
    position: vector,
    time: number(2e12),
    velocity: vector,
    acceleration: vector,
    angularVelocity: vector,
    teleport: fc.constant(true),
    data: fc.string({ unit: 'binary', maxLength: 4 }),
  },
  { requiredKeys: ['position'] },
);

function faultOf(decode, bytes) {
  try {
    decode(bytes);
  } catch (error) {
    if (error instanceof DecodeError) return error.fault;
    throw error;
  }
  return 'none';
}

test('every value comes back within half a step, alone or in a batch, and absent fields stay absent', () => {
  const check = (snapshot, id) => {
    const back = codec.decode(codec.encode(snapshot).buffer);
    expect(Object.keys(back).sort()).toEqual(Object.keys(snapshot).sort());
    expect(Math.abs((back.time ?? 0) - (snapshot.time ?? 0))).toBeLessThanOrEqual(0.5);
    for (const [field, step] of Object.entries({
      position: 0.01,
      velocity: 0.01,
      acceleration: 0.01,
      angularVelocity: 0.001,
    })) {
      for (const axis in snapshot[field])
        expect(Math.abs(back[field][axis] - snapshot[field][axis])).toBeLessThan(step * 0.5001);
    }
    expect(back.data).toBe(snapshot.data);
    expect(
      codec.decodeBatch(
        codec.encodeBatch([
          { id: 0, snapshot },
          { id, snapshot },
        ]),
      )[1],
    ).toEqual({ id, snapshot: back });
  };
  fc.assert(fc.property(snapshots, fc.oneof(fc.nat(), fc.string({ unit: 'binary' })), check), SEEDED);
}, 60_000);

test('any rotation comes back within 0.87 of the angle step', () => {
  const check = (parts) => {
    fc.pre(Math.hypot(...parts) > 0.01);
    const { x, y, z, w } = codec.decode(codec.encode({ position: [0, 0], rotation: parts })).rotation;
    const cosine = Math.abs(x * parts[0] + y * parts[1] + z * parts[2] + w * parts[3]) / Math.hypot(...parts);
    expect(2 * Math.acos(Math.min(1, cosine))).toBeLessThan(0.00087);
  };
  fc.assert(fc.property(fc.tuple(number(1), number(1), number(1), number(1)), check), SEEDED);
});

test('every cut is told as truncated, and every changed byte is refused', () => {
  const check = (snapshot, at, flip) => {
    for (const [bytes, decode] of [
      [codec.encode(snapshot), codec.decode],
      [codec.encodeBatch([{ id: 'a', snapshot }]), codec.decodeBatch],
    ]) {
      expect(faultOf(decode, bytes.subarray(0, at % bytes.length))).toBe('truncated');
      bytes[at % bytes.length] ^= flip;
      expect(faultOf(decode, bytes)).not.toBe('none');
    }
  };
  fc.assert(fc.property(snapshots, fc.nat(), fc.integer({ min: 1, max: 255 }), check), SEEDED);
}, 60_000);

test('random bytes give a DecodeError, behind a true header too', () => {
  const check = (head, rest) => {
    for (const decode of [codec.decode, codec.decodeBatch])
      expect(faultOf(decode, Uint8Array.of(...head, ...rest))).not.toBe('none');
  };
  fc.assert(
    fc.property(fc.constantFrom([], [0xc1, 2], [0xc1, 3]), fc.uint8Array({ maxLength: 60, size: 'max' }), check),
    { ...SEEDED, numRuns: 1000 },
  );
}, 60_000);

test('errors name their cause', () => {
  const bytes = codec.encode({ position: [1, 2] });
  expect(() => codec.decode(Buffer.from('{"x":1}'))).toThrow(/not a Ghostline snapshot/);
  expect(() => codec.decode(new Blob([]))).toThrow(/binaryType/);
  expect(() => codec.decode(Uint8Array.of(0xc1, 6))).toThrow(/version 3/);
  expect(() => codec.decodeBatch(bytes)).toThrow(/use decode$/);
  expect(() => codec.decode(Uint8Array.of(...bytes, 0))).toThrow(/after its end/);
  expect(() => createCodec({ positionStep: 1 }).decode(bytes)).toThrow(/other steps/);
  expect(() => codec.encode({ position: [1e20, 0] })).toThrow(/"position".*too large/);
  expect(() => codec.encode({ position: [0, 0], velocity: [Number.NaN, 0] })).toThrow(/"velocity"/);
});

test.each([1, 2])('version %i is read and written byte for byte', (version) => {
  const { single, batch } = JSON.parse(
    readFileSync(new URL(`../fixtures/codec-v${version}.json`, import.meta.url), 'utf8'),
  );
  expect(Buffer.from(single.hex, 'hex')[1] >> 1).toBe(version);
  expect(codec.decode(Buffer.from(single.hex, 'hex'))).toEqual(single.snapshot);
  expect(codec.decodeBatch(Buffer.from(batch.hex, 'hex'))).toMatchObject(batch.entries);
  expect(Buffer.from(codec.encode(single.snapshot)).toString('hex')).toBe(single.hex);
  expect(Buffer.from(codec.encodeBatch(batch.entries)).toString('hex')).toBe(batch.hex);
});
