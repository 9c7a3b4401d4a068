import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createInputCodec } from '../../src/index.js';

const stored = JSON.parse(readFileSync(new URL('../fixtures/inputs-v1.json', import.meta.url), 'utf8'));
const codec = createInputCodec(stored.fields);
const packet = Uint8Array.from(Buffer.from(stored.packet, 'hex'));
const run = (inputs, first = 1) => inputs.map((input, i) => ({ tick: first + i, input }));

describe('the input codec', () => {
  it('reads and writes the stored packet of version 1', () => {
    expect(codec.decode(packet)).toEqual(stored.inputs);
    expect(codec.decode(packet.buffer)).toEqual(stored.inputs);
    expect(codec.encode(stored.inputs)).toEqual(packet);
  });

  it('rounds, clamps, and takes NaN or nothing for untouched', () => {
    expect(codec.neutral).toEqual({ steer: 0, pedal: 0, weapon: 0, fire: false });
    expect(codec.quantize({ steer: -7, pedal: 0.4, weapon: 2.6, fire: 1 })).toEqual({
      steer: -1,
      pedal: 0.5,
      weapon: 3,
      fire: true,
    });
    expect(codec.quantize({ steer: Number.NaN })).toEqual(codec.neutral);
  });

  it('decodes exactly what the client predicted with', () => {
    const number = fc.double({ min: -3, max: 6 });
    const input = fc.record({ steer: number, pedal: number, weapon: number, fire: fc.boolean() });
    fc.assert(
      fc.property(fc.array(input, { maxLength: 40 }), fc.nat(), (inputs, first) => {
        const predicted = run(inputs.map(codec.quantize), first);
        expect(codec.decode(codec.encode(predicted))).toEqual(predicted);
      }),
      { seed: 1 },
    );
  });

  it('spends nothing on inputs that do not change, and packs the oldest 600', () => {
    const held = (count) => codec.encode(run(Array(count).fill(codec.neutral)));
    expect(held(100).length).toBe(held(1).length);
    expect(codec.decode(held(700)).at(-1).tick).toBe(600);
  });

  it('refuses whatever is cut, changed, lengthened or foreign', () => {
    const cut = Array.from(packet, (_, i) => packet.slice(0, i));
    const changed = Array.from(packet, (_, i) => packet.map((byte, at) => (at === i ? byte ^ 4 : byte)));
    const endless = Uint8Array.of(0xc0, 1, 1, 255, 255, 255, 255, 127, ...Array(9).fill(0));
    for (const bad of [...cut, ...changed, endless, Uint8Array.of(...packet, 0), null, 'text', {}]) {
      expect(codec.decode(bad)).toBeUndefined();
    }
    expect(createInputCodec({ ...stored.fields, steer: { min: -2, max: 2 } }).decode(packet)).toBeUndefined();
  });

  it('names a bad field, and refuses ticks with a gap', () => {
    for (const x of [
      'number',
      { min: 1, max: 1 },
      { max: 1 },
      { min: 0, max: 1, steps: 0 },
      { min: 0, max: 1.5, integer: true },
    ]) {
      expect(() => createInputCodec({ x })).toThrow(/the input field "x"/);
    }
    expect(() => createInputCodec({})).toThrow(/1 to 64 fields/);
    expect(() => codec.encode([stored.inputs[0], stored.inputs[2]])).toThrow(/consecutive/);
  });
});
