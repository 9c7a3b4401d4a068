import { describe, expect, it } from 'vitest';
import { createInputBuffer, createInputCodec } from '../../src/index.js';

const codec = createInputCodec({ n: { min: 0, max: 99, integer: true } });
const packet = (first, ...values) => codec.encode(values.map((n, i) => ({ tick: first + i, input: { n } })));
const take = (buffer, count) => Array.from({ length: count }, () => buffer.take().n);

describe('the input buffer', () => {
  it('keeps the first input for each tick, in any order, and acknowledges up to a gap', () => {
    const buffer = createInputBuffer({ codec, tick: 10 });
    buffer.receive(packet(13, 3, 4));
    buffer.receive(packet(11, 1));
    expect(buffer.ack).toBe(11);
    expect(buffer.peek()).toEqual([{ n: 1 }]);
    buffer.receive(packet(11, 9, 2, 9));
    expect(buffer.ack).toBe(14);
    expect(take(buffer, 4)).toEqual([1, 2, 3, 4]);
    expect(buffer.wasMissing).toBe(false);
  });

  it('repeats the newest input for a while, and then lets go', () => {
    const buffer = createInputBuffer({ codec, tick: 0, maxRepeat: 2 });
    buffer.receive(packet(1, 7));
    expect(take(buffer, 4)).toEqual([7, 7, 7, 0]);
    expect(buffer).toMatchObject({ wasMissing: true, tick: 4, ack: 4 });
  });

  it('repeats a late input in place of an older one', () => {
    const buffer = createInputBuffer({ codec, tick: 0 });
    take(buffer, 3);
    buffer.receive(packet(1, 5, 6));
    buffer.receive(packet(1, 5));
    expect(take(buffer, 1)).toEqual([6]);
  });

  it('asks the game for missing inputs only', () => {
    const buffer = createInputBuffer({ codec, tick: 0, fill: (tick) => (tick < 3 ? { n: 50 + tick } : undefined) });
    buffer.receive(packet(1, 7));
    expect(take(buffer, 3)).toEqual([7, 52, 7]);
  });

  it('waits for maxWait ticks, and never lets a burst pass the server', () => {
    const buffer = createInputBuffer({ codec, tick: 0, maxWait: 5 });
    expect([buffer.isReady(5), buffer.isReady(6)]).toEqual([false, true]);
    buffer.receive(packet(1, 1, 2, 3, 4, 5));
    const applied = [];
    while (buffer.isReady(3)) applied.push(buffer.take().n);
    expect(applied).toEqual([1, 2, 3]);
  });

  it('keeps no more than its capacity', () => {
    const buffer = createInputBuffer({ codec, tick: 0, capacity: 2 });
    buffer.receive(packet(1, 1, 2, 3));
    expect([buffer.ack, ...take(buffer, 3)]).toEqual([2, 1, 2, 2]);
  });

  it('skips to a later tick, however far, and refuses an earlier one', () => {
    const buffer = createInputBuffer({ codec, tick: 0 });
    buffer.receive(packet(1, 1, 2, 3));
    expect([buffer.take(3).n, buffer.take(1e12).n]).toEqual([3, 0]);
    expect(() => buffer.take(3)).toThrow(/above the last one taken/);
  });

  it('reports a bad packet, and throws on a bad option', () => {
    const buffer = createInputBuffer({ codec, tick: 0 });
    expect([buffer.receive('hello'), buffer.receive(packet(1, 1))]).toEqual([false, true]);
    expect(() => createInputBuffer({ codec })).toThrow(/"tick" of createInputBuffer/);
    expect(() => createInputBuffer({ codec, tick: 0, maxWait: 600 })).toThrow(/"capacity".*above maxWait/);
  });
});
