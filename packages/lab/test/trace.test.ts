import { expect, it } from 'vitest';
import { createLink, loadTrace } from '../src/index.js';
import { file } from './scratch.js';

/** Sends `[time, bytes]` pairs, on a clock that does not start at 0, and returns the arrivals. */
function arrivals(options, sends) {
  const link = createLink(options);
  for (const [time, bytes] of sends) link.send('', 7000 + time, bytes);
  return link.receive(1e9).map(({ arrivedAt }) => arrivedAt - 7000);
}

it('replays round trips, keeping a stall whole, and repeats', () => {
  const trace = loadTrace(file('sent_ms,rtt_ms\n500,20\n600,320\n700,220\n1000,20\n1100,20\n'));
  expect(trace).toEqual({ kind: 'delays', times: [0, 100, 200, 500, 600], delays: [10, 310, 210, 10, 10] });
  expect(arrivals({ trace }, [[0], [100], [200], [550], [700]])).toEqual([10, 410, 410, 560, 1010]);
  expect(loadTrace(file('RTT (s);Time (s)\r\n0,02;0,5\r\n0,32;0,6\r\n')).delays).toEqual([10, expect.closeTo(310)]);
});

it('replays chances to deliver 1,500 bytes: shared, split, wasted and repeated', () => {
  const trace = loadTrace(file('# a drive\n10\n10\n\n40\n100\n'));
  const sends = [
    [0, 1000],
    [0, 500],
    [0, 1500],
    [0, 1],
    [50, 3000],
    [305, 100],
  ];
  expect(arrivals({ trace }, sends)).toEqual([10, 10, 10, 40, 110, 310]);
  expect(arrivals({ trace, latency: 5 }, [[0, 1]])).toEqual([15]);
  expect(arrivals({ trace: loadTrace(file('1')) }, [[0, 15_000]])).toEqual([10]);
});

it('refuses a faulty trace', () => {
  expect(() => loadTrace(file('10\n30\n20\n'))).toThrow(/line 3: time goes back/);
  expect(() => loadTrace(file('sent_ms\n0\n50\n'))).toThrow(/line 1: needs two columns/);
  expect(() => loadTrace(file('0\n0\n'))).toThrow(/lasts no time/);
  expect(() => loadTrace(file('sent_ms,rtt_ms\n0,5\n9,-1\n'))).toThrow(/line 3: the round trip is negative/);
  expect(() => createLink({ trace: { kind: 'delays', times: [0, 5], delays: [1] } })).toThrow(/"trace"/);
});

it('reads a Mahimahi trace of 10,000,000 lines, and no more', () => {
  const text = `1\n2\n${'\n'.repeat(9_999_998)}`;
  expect(loadTrace(file(text)).times).toEqual([1, 2]);
  expect(() => loadTrace(file(`${text}3`))).toThrow('has 10000001 lines, over the limit of 10000000');
});
