import { createInputBuffer, createInputCodec, createLocalPlayer, createTickLoop } from '../../src/index.js';
import { seeded } from '../support/motions.js';

export const TICK = 1000 / 60;
export const FIELDS = {
  steer: { min: -1, max: 1 },
  throttle: { min: -1, max: 1 },
  boost: 'boolean',
  fire: 'boolean',
} as const;

const step = (x, { steer, throttle, boost }) => x + steer + throttle * (boost ? 2 : 1);

/** Both sticks move in every tick. */
export const sweeping = (tick) => ({
  steer: Math.sin(tick / 9),
  throttle: Math.cos(tick / 14),
  boost: tick % 90 < 30,
  fire: tick % 50 === 0,
});

/**
 * A client at 60 frames a second and a server that sends 10 states a second, over a seeded link. `delay(time)` is one
 * way, and nothing gets through while `isDown(time)`. The figures leave out the first 3 s.
 */
export function play({
  seconds = 15,
  delay = (_time) => 150,
  jitter = 0,
  loss = 0,
  isDown = (_time) => false,
  readInput = sweeping,
  maxWait = 0,
  acknowledges = true,
}) {
  const random = seeded(1);
  const codec = createInputCodec(FIELDS);
  const buffer = createInputBuffer({ codec, tick: 0, maxWait });
  const player = createLocalPlayer({ state: 0, tickLength: TICK, step, locate: (x) => ({ position: [x, 0] }) });
  const result = { bytesPerSecond: 0, missing: 0, correction: 0, lead: 0 };
  let [now, x, inFlight] = [0, 0, []];
  const post = (arrive) => {
    if (random() >= loss && !isDown(now)) inFlight.push({ at: now + delay(now) + jitter * random(), arrive });
  };
  // The client's clock has an origin of its own.
  const local = () => now + 77_000;
  const loop = createTickLoop({
    codec,
    readInput,
    sendInputs(packet) {
      if (now > 3000) result.bytesPerSecond += packet.length / (seconds - 3);
      post(() => buffer.receive(packet));
    },
    sendPing: (sentAt) =>
      post(() => {
        const serverTime = now;
        post(() => loop.receivePong(sentAt, serverTime, local()));
      }),
  });

  for (let tick = 1; tick <= seconds * 60; tick++) {
    now = tick * TICK;
    const due = inFlight.filter(({ at }) => at <= now + 1e-6);
    inFlight = inFlight.filter((message) => !due.includes(message));
    for (const { arrive } of due) arrive();
    while (buffer.isReady(tick)) {
      x = step(x, buffer.take());
      if (now > 3000 && buffer.wasMissing) result.missing++;
    }
    const [answer, ack] = [{ tick: buffer.tick, state: x }, buffer.ack];
    if (tick % 6 === 0) {
      post(() => {
        if (acknowledges) loop.acknowledge(ack);
        if (player.reconcile(answer) !== 'accepted' || now < 3000) return;
        result.correction = Math.max(result.correction, player.lastCorrection.distance);
      });
    }
    loop.update(local(), player);
  }
  return { ...result, lead: loop.lead };
}
