import { describe, expect, it } from 'vitest';
import { createLink, LINK_PRESETS } from '../src/link/index.js';

/** Sends the numbers up to `count`, one every `period` ms, and returns all deliveries. */
function run(options, count = 20_000, period = 20) {
  const link = createLink<number>(options);
  const deliveries = [];
  for (let i = 0; i < count; i++) {
    link.send(i, i * period);
    deliveries.push(...link.receive(i * period));
  }
  return [...deliveries, ...link.receive(1e12)];
}
const messages = (deliveries) => deliveries.map((delivery) => delivery.message);
const delays = (deliveries) => deliveries.map((delivery) => delivery.arrivedAt - delivery.sentAt);
const mean = (values) => values.reduce((a, b) => a + b) / values.length;
const steps = (values) => values.slice(1).map((value, i) => value - values[i]);

describe('a link', () => {
  it('delivers at the latency, and not before', () => {
    const link = createLink({ latency: 40 });
    link.send('a', 100);
    expect(link.nextArrival).toBe(140);
    expect(link.receive(139.9)).toEqual([]);
    expect(link.receive(140)).toEqual([{ message: 'a', sentAt: 100, arrivedAt: 140 }]);
    expect(link.nextArrival).toBeUndefined();
  });

  it('spreads delays evenly about the latency', () => {
    const spread = delays(run({ latency: 100, jitter: 30 }, 20_000, 100));
    expect(mean(spread)).toBeCloseTo(100, 0);
    expect(Math.min(...spread)).toBeCloseTo(70, 0);
    expect(Math.max(...spread)).toBeCloseTo(130, 0);
  });

  it('keeps order and causality under jitter larger than the latency', () => {
    const deliveries = run({ latency: 10, jitter: 200 });
    expect(new Set(steps(messages(deliveries)))).toEqual(new Set([1]));
    expect(Math.min(...delays(deliveries))).toBeGreaterThanOrEqual(0);
  });

  it.each([
    [1, 1 / 0.9],
    [5, 5],
  ])('loses a tenth with a burst length of %d', (burstLength, expected) => {
    const arrived = messages(run({ loss: 0.1, burstLength }, 100_000));
    expect(arrived.length / 100_000).toBeCloseTo(0.9, 2);
    const bursts = steps(arrived).filter((step) => step > 1);
    expect((mean(bursts) - 1) / expected).toBeCloseTo(1, 1);
  });

  it('loses all at a loss of 1, and recovers at once', () => {
    const link = createLink({ loss: 1, burstLength: 50 });
    link.send('a', 0);
    link.configure({ loss: 0 });
    link.send('b', 1);
    expect(messages(link.receive(9))).toEqual(['b']);
    expect(link.stats).toEqual({ sent: 2, refused: 0, lost: 1, resent: 0, delivered: 1 });
  });

  it('duplicates and reorders the given shares', () => {
    expect(run({ duplication: 0.2 }).length / 20_000).toBeCloseTo(1.2, 1);
    const deliveries = run({ latency: 30, reordering: 0.05 });
    expect(steps(messages(deliveries)).filter((step) => step < 0).length / 20_000).toBeCloseTo(0.05, 2);
    expect(Math.min(...steps(deliveries.map((delivery) => delivery.arrivedAt)))).toBeGreaterThanOrEqual(0);
  });

  it('queues messages behind each other at its bandwidth', () => {
    const link = createLink({ latency: 10, bandwidth: 8000 });
    link.send('a', 0, 100);
    link.send('b', 0, 50);
    link.send('c', 500, 20);
    expect(link.receive(1000).map((delivery) => delivery.arrivedAt)).toEqual([110, 160, 530]);
  });

  it('blocks the line behind a TCP resend', () => {
    const link = createLink({ latency: 100, transport: 'tcp', loss: 1 });
    link.send('lost', 0);
    link.configure({ loss: 0 });
    link.send('next', 20);
    // Five resends, after 250, 500, 1000, 2000 and 4000 ms.
    expect(link.receive(1e6).map((delivery) => delivery.arrivedAt)).toEqual([7850, 7850]);
    expect(link.stats.resent).toBe(5);
  });

  it('delivers everything once and in order over TCP', () => {
    const deliveries = run({ latency: 100, transport: 'tcp', loss: 0.02, duplication: 0.3, reordering: 0.01 });
    expect(messages(deliveries)).toEqual(Array.from({ length: 20_000 }, (_, i) => i));
    expect(delays(deliveries)).toContain(350);
  });

  it('repeats by seed, and keeps its losses when the delay changes', () => {
    const options = { ...LINK_PRESETS['3g'], seed: 7 };
    expect(run(options, 2000)).toEqual(run(options, 2000));
    expect(messages(run({ ...options, seed: 8 }, 2000))).not.toEqual(messages(run(options, 2000)));
    expect(messages(run({ ...options, jitter: 0, latency: 900 }, 2000))).toEqual(messages(run(options, 2000)));
  });

  it('keeps order when the latency drops while running', () => {
    const link = createLink({ latency: 1000 });
    link.send('a', 0);
    link.configure({ latency: undefined });
    link.send('b', 10);
    link.send('c', 1200);
    expect(delays(link.receive(2000))).toEqual([1000, 990, 0]);
  });

  it('refuses messages at its capacity, and is empty after clear', () => {
    const link = createLink({ latency: 100, capacity: 2 });
    expect([1, 2, 3].map((message) => link.send(message, 0))).toEqual([true, true, false]);
    expect(link.stats.refused).toBe(1);
    link.clear();
    link.configure({ latency: 0 });
    link.send(4, 1);
    expect(messages(link.receive(1))).toEqual([4]);
  });

  it('names a bad setting, and changes nothing', () => {
    const link = createLink({ latency: 5 });
    expect(() => link.configure({ latency: 9, loss: 5 })).toThrow(/"loss" must be a share from 0 to 1.*but is 5/);
    expect(link.settings.latency).toBe(5);
    expect(() => createLink({ ping: 3 })).toThrow(/no setting "ping"/);
    expect(() => createLink('3g')).toThrow(/must be an object/);
    expect(() => createLink({ seed: 0.5 })).toThrow(/seed/);
    expect(() => link.send('a', Number.NaN)).toThrow(/time/);
    expect(() => link.send('a', 0, -1)).toThrow(/size/);
  });
});
