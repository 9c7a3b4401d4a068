import { createRemotes } from '../../src/index.js';
import { seeded, velocityOf } from './motions.js';

/** Remotes whose warnings are kept in `warnings`. */
export function listening(options = {}) {
  const warnings = [];
  return { warnings, remotes: createRemotes({ onWarning: (message) => warnings.push(message), ...options }) };
}

/** A packet of the entity 'a' at `x` on the x axis. */
export const at = (time, x, arrivedAt = time, fields = {}) => ({
  arrivedAt,
  snapshot: { time, position: [x, 0, 0], ...fields },
});

/** The packets of a motion. `fields(time)` adds to, or replaces, time, position and velocity. */
export function stream(motion, { from = 0, to, interval = 100, delay = 50, jitter = 0, loss = 0, id, fields }) {
  const random = seeded(7);
  const packets = [];
  for (let i = 0, time = from; time <= to; time = from + ++i * interval) {
    const snapshot = { time, position: motion(time), velocity: velocityOf(motion, time), ...fields?.(time) };
    const arrivedAt = time + (typeof delay === 'function' ? delay(time) : delay) + jitter * random();
    if (random() >= loss) packets.push({ id, arrivedAt, snapshot });
  }
  return packets;
}

export const positionsOnly = () => ({ velocity: undefined });

/**
 * Delivers packets and draws frames in order of time, and returns a copy of each pose of 'a'. Frames are drawn `lead`
 * ms ahead of arrivals, and both clocks are moved by `origin`.
 */
export function play(remotes, packets, { from = 0, to, step = 10, lead = 0, origin = 0, skip, each }) {
  const waiting = packets.toSorted((a, b) => a.arrivedAt - b.arrivedAt).reverse();
  const frames = [];
  for (let now = from; now <= to; now += step) {
    while (waiting.at(-1)?.arrivedAt <= now) {
      const { id = 'a', snapshot, arrivedAt } = waiting.pop();
      remotes.receive(id, origin ? { ...snapshot, time: snapshot.time + origin } : snapshot, arrivedAt + origin);
    }
    if (skip?.(now)) continue;
    remotes.update(now + lead + origin);
    const pose = remotes.pose('a');
    if (pose) {
      const { position, velocity, rotation } = pose;
      const copies = { ...position, velocity: { ...velocity }, rotation: { ...rotation } };
      frames.push({ ...pose, position: undefined, ...copies, time: now + lead });
    }
    each?.(now);
  }
  return frames;
}

export const draw = (options, packets, timing) => play(createRemotes(options), packets, timing);

export const frameAt = (frames, time) => frames.find((frame) => frame.time === time);
export const between = (frames, from, to = Infinity) => frames.filter(({ time }) => time >= from && time <= to);
export const xs = (frames) => frames.map(({ x }) => x);
export const steps = (frames) => frames.slice(1).map(({ x }, i) => x - frames[i].x);
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** These two give NaN for no values, which fails any comparison. */
export const most = (values) => (values.length ? Math.max(...values) : Number.NaN);
export const least = (values) => (values.length ? Math.min(...values) : Number.NaN);

export const gap = ({ x, y, z }, [a, b, c]) => Math.hypot(x - a, y - b, z - c);
export const errors = (frames, motion) => frames.map((frame) => gap(frame, motion(frame.time)));
export const angleGap = (a, b) => Math.abs(Math.atan2(Math.sin(a - b), Math.cos(a - b)));

/** The mean error from `since` to `to` of a motion that is streamed with the given link. */
export function meanError(options, motion, { since = 3000, ...link }) {
  const frames = draw(options, stream(motion, link), { from: link.from, to: link.to, step: 50 });
  return mean(errors(between(frames, since), motion));
}
