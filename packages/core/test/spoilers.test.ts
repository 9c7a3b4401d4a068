import { describe, expect, it } from 'vitest';
import { createRemotes, createRoutes } from '../src/index.js';
import { LAP_MS, lapping, seeded, spinningOff } from './support/motions.js';
import { gap, mean, meanError, play, stream } from './support/play.js';

const [DELAY, END] = [500, 3 * LAP_MS];
/** A spoiler may cost honest players this share of what the routes gain them. */
const MOST_HARM = 0.2;
/** A few laps of the honest field, as the default is for a full grid on a real track. */
const CAPACITY = 4096;

/** Laps at its own pace, which varies, and weaves a little about the line. */
const driver = (start, pace) => (time) => {
  const [x, y, z] = lapping(start + time * pace + 120 * Math.sin(time / 2300 + start));
  return [x + 0.5 * Math.sin(time / 1700 + start), y, z + 0.5 * Math.cos(time / 2100 + start)];
};

/** The newcomer has no laps of its own, so it leans wholly on those of others. */
const HONEST = {
  first: { motion: driver(8000, 1.02), from: 0 },
  second: { motion: driver(4000, 0.98), from: 0 },
  third: { motion: driver(13_000, 1), from: 0 },
  newcomer: { motion: driver(0, 1.01), from: 2 * LAP_MS },
};
const honestPackets = Object.entries(HONEST).flatMap(([id, { motion, from }]) =>
  stream(motion, { id, from, to: END, delay: DELAY }),
);

/** The mean errors over the last lap, of those who have raced all along and of the newcomer. */
function honestErrors(spoilerPackets) {
  const remotes = createRemotes({ routes: createRoutes({ capacity: CAPACITY }), onWarning() {} });
  const misses = { regulars: [], newcomer: [] };
  const each = (now) => {
    for (const id of remotes.ids()) if (remotes.pose(id).status === 'stale' && !HONEST[id]) remotes.remove(id);
    if (now < 2 * LAP_MS + 2000) return;
    for (const [id, { motion, from }] of Object.entries(HONEST)) {
      misses[from ? 'newcomer' : 'regulars'].push(gap(remotes.pose(id).position, motion(now)));
    }
  };
  play(remotes, [...honestPackets, ...spoilerPackets], { to: END, step: 50, each });
  return { regulars: mean(misses.regulars), newcomer: mean(misses.newcomer) };
}

const sent = (motion, link) => stream(motion, { id: 'spoiler', to: END, delay: DELAY, ...link });
/** Just ahead of the newcomer, so that its trail is the freshest there. */
const ahead = (time) => lapping(time * 1.01 + 3000);

/** Takes each corner up to 15 m wide, and is back on the line for the straight. */
function wide(time) {
  const [x, y, z] = ahead(time);
  return [x + 0.6 * (Math.min(x, 0) + Math.max(x - 120, 0)), y, z];
}

/** Slides off at the entry of every corner, and is put back on the road after it. */
function crashing(time) {
  const corner = Math.floor((time * 1.01 + 3000) / (LAP_MS / 2));
  return spinningOff(ahead, (corner * (LAP_MS / 2) + 2500 - 3000) / 1.01)(time);
}

function wild() {
  const random = seeded(5);
  return sent(ahead, { fields: () => ({ position: [0, 0, 0].map(() => (random() - 0.5) * 10 ** (9 * random())) }) });
}

/** Stamps its snapshots 100 ms apart, but sends `times` as many as that allows. */
const hurried = (motion, times) =>
  sent(motion, { to: END * times }).map((packet) => ({ ...packet, arrivedAt: DELAY + packet.snapshot.time / times }));

const renamed = (packets, every) =>
  packets.map((packet) => ({ ...packet, id: `spoiler ${Math.floor(packet.snapshot.time / every)}` }));

const SPOILERS = {
  'drives backwards': () => sent((time) => lapping(5 * LAP_MS - time)),
  'crashes at every corner': () => sent(crashing),
  'leaves the road at every corner': () => sent(wide),
  'sends false laps at 500 Hz': () => sent(wide, { interval: 2 }),
  'sends false laps on a clock 30 times too fast': () => hurried(wide, 30),
  'sends laps of somewhere else on a clock 30 times too fast': () =>
    hurried((time) => lapping(time).map((x) => x + 5000), 30),
  'sends wild positions': wild,
  'takes a new id every 400 ms': () => renamed(sent(wide), 400),
  'takes a new id for every corner': () => renamed(sent(wide), LAP_MS / 2),
  'takes a new id every 20 ms, on a clock 30 times too fast': () => renamed(hurried(wide, 30), 600),
};

describe('honest players', () => {
  const undisturbed = honestErrors([]);
  const { motion, from } = HONEST.newcomer;
  const alone = meanError({}, motion, { from, since: from + 2000, to: END, delay: DELAY });

  it('gain from the routes, so there is something to spoil', () => {
    expect(Math.max(undisturbed.regulars, undisturbed.newcomer)).toBeLessThan(0.7 * alone);
  });

  it.each(Object.keys(SPOILERS))('are drawn about as well beside one who %s', (name) => {
    for (const [who, error] of Object.entries(honestErrors(SPOILERS[name]()))) {
      expect.soft((error - undisturbed[who]) / (alone - undisturbed[who]), who).toBeLessThan(MOST_HARM);
    }
  });
});
