import { seeded } from './motions.js';

/** The arrival of each of the times `sent` on a link that keeps their order, where `delay(time)` is each one's own. */
export function inOrder(sent, delay) {
  let last = -Infinity;
  return sent.map((time) => {
    last = Math.max(last, time + delay(time));
    return last;
  });
}

/** A delay of `latency`, with jitter, and with lag spikes `{ at, ms }` that hold everything until they end. */
export function spiky({ seed, latency, jitter, spikes }) {
  const random = seeded(seed);
  const heldFor = (time) => Math.max(0, ...spikes.map(({ at, ms }) => (time >= at ? at + ms - time : 0)));
  return (time) => latency + jitter * random() + heldFor(time);
}

/** Positions with no time, one each `interval` until `to`, over an ordered link. */
export function untimed(motion, { interval = 100, to, delay = () => 80 }) {
  const sent = Array.from({ length: Math.floor(to / interval) + 1 }, (_, i) => i * interval);
  return inOrder(sent, delay).map((arrivedAt, i) => ({ arrivedAt, snapshot: { position: motion(sent[i]) } }));
}

/** What a straight line draws at each of `times`, if it is told the interval and the latency. */
export function straightLineFrames(packets, times, { interval, latency }) {
  let next = 0;
  return times.map((time) => {
    while (packets[next]?.arrivedAt <= time) next++;
    const { arrivedAt, snapshot } = packets[next - 1];
    const before = packets[Math.max(0, next - 2)].snapshot.position;
    const intervals = (time - arrivedAt + latency) / interval;
    const [x, y, z] = snapshot.position.map((value, axis) => value + (value - before[axis]) * intervals);
    return { time, x, y, z };
  });
}
