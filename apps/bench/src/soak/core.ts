import { createRemotes } from '@ghostline/core';
import { createLink } from '@ghostline/lab/link';
import type { Sample } from '../drives.js';
import { settledMemory } from '../heap.js';
import { toTable } from '../page.js';
import { figure } from '../papers/pooling.js';
import { crowdAt, TRACK } from '../speed/scenes.js';
import { checkFlat, megabytes, type Outcome, READINGS } from './outcome.js';

const CARS = 8;
/** The mean time before a car leaves, and one with a new id takes its place. */
const STAY_MS = 120_000;
const HOUR_MS = 3_600_000;
/** A reading's mean error may be this many times the first's. */
const MOST_DECAY = 2;

/** Runs the default remotes for simulated hours on a bad link, with cars coming and going. It draws once a snapshot. */
export function soakCore(hours: number, random: () => number): Outcome {
  const remotes = createRemotes();
  const link = createLink<{ ids: string[]; cars: Sample[] }>({
    latency: TRACK.latency,
    jitter: 50,
    loss: 0.05,
    duplication: 0.01,
    reordering: 0.02,
    seed: Math.floor(random() * 1e9),
  });
  let joins = 0;
  let ids = Array.from({ length: CARS }, () => `car-${joins++}`);
  let time = 0;

  function step(): number[] {
    if (random() < (CARS * TRACK.interval) / STAY_MS) {
      const leaver = ids[Math.floor(random() * CARS)];
      remotes.remove(leaver);
      ids = ids.map((id) => (id === leaver ? `car-${joins++}` : id));
    }
    const cars = crowdAt(TRACK, CARS, time);
    link.send({ ids, cars }, time);
    for (const { message } of link.receive(time)) {
      for (const [i, id] of message.ids.entries()) if (id === ids[i]) remotes.receive(id, message.cars[i], time);
    }
    remotes.update(time);
    time += TRACK.interval;
    return cars.flatMap(({ position: { x, y, z } }, i) => {
      const drawn = remotes.pose(ids[i])?.position;
      return drawn ? [Math.hypot(drawn.x - x, drawn.y - y, drawn.z - z)] : [];
    });
  }

  const readings = Array.from({ length: READINGS }, (_, i) => {
    let [sum, count] = [0, 0];
    while (time < (hours * HOUR_MS * (i + 1)) / READINGS) {
      for (const error of step()) [sum, count] = [sum + error, count + 1];
    }
    return { hour: time / HOUR_MS, error: sum / count, samples: remotes.routes.size, heap: settledMemory() };
  });
  const rows = readings.map(({ hour, error, samples, heap }) => [
    hour.toFixed(2),
    figure(error),
    String(samples),
    megabytes(heap),
  ]);
  const isSteady = readings.every(({ error }) => error <= MOST_DECAY * readings[0].error);
  return {
    blocks: [
      `Core, with ${CARS} cars and ${joins} joins.`,
      toTable([['Hours', 'Mean error (m)', 'Route samples', 'Heap (MB)'], ...rows]),
    ],
    failures: [
      ...(isSteady ? [] : [`Core's error is not finite, or grew past ${MOST_DECAY} times its first reading.`]),
      ...checkFlat(
        "Core's heap",
        readings.map(({ heap }) => heap),
      ),
    ],
  };
}
