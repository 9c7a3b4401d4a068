import { createSender, periodic } from '@ghostline/core';
import { createLink, type LinkSettings } from '@ghostline/core/internal/link';
import { seededRandom } from '../random.js';
import { TICK_MS } from '../sim/ticks.js';
import { createDuelClient, type Message, type Scheme } from './client.js';
import { createDriver, cruising, type Driver } from './drivers.js';

export interface DuelOptions extends Scheme {
  /** Each direction between the two clients. */
  link: Partial<LinkSettings>;
  /** Decides the driving and the link's luck, which are the same under every scheme. */
  seed: number;
  /** The progress that both drivers keep near. Default: a steady 30 m/s. */
  pace?: Driver;
}

/** How far along each of the two cars is, in metres. */
export type Standing = readonly [number, number];

export interface DuelFrame {
  time: number;
  truth: Standing;
  /** What each client draws. The first is the first car's. */
  views: readonly [Standing, Standing];
}

export interface Duel {
  /** Runs one tick. It gives no frame until each client has heard of both cars. */
  step(): DuelFrame | undefined;
  /** The messages that have crossed the link, and those of them that missed Δ. */
  readonly stats: Readonly<{ arrived: number; discarded: number }>;
}

const SEND_MS = 2 * TICK_MS;

/** Two evenly matched cars on a straight, each driven at its own client and reported to the other. */
export function createDuel({ link, seed, pace = cruising, ...scheme }: DuelOptions): Duel {
  const random = seededRandom(seed);
  const players = [0, 1].map((car) => ({
    drive: createDriver(pace, random),
    sender: createSender({ rule: periodic({ interval: SEND_MS }) }),
    outbound: createLink<Message>({ ...link, seed: 2 * seed + car }),
    client: createDuelClient(car, scheme),
  }));
  const stats = { arrived: 0, discarded: 0 };
  let tick = 0;

  function step(): DuelFrame | undefined {
    const time = tick++ * TICK_MS;
    const truth = players.map(({ drive, sender, outbound, client }, car) => {
      const { distance, speed } = drive(time);
      const snapshot = sender.update({ time, position: [distance, 0], velocity: [speed, 0] });
      if (snapshot) {
        const message = { ...snapshot, sender: car };
        client.receive(message, time);
        outbound.send(message, time);
      }
      return distance;
    });
    const [first, second] = players.map(({ client }, car) => {
      for (const { message, arrivedAt } of players[1 - car].outbound.receive(time)) {
        stats.arrived++;
        if (!client.receive(message, arrivedAt)) stats.discarded++;
      }
      return client.draw(time, truth[car]);
    });
    return first && second && { time, truth: [truth[0], truth[1]], views: [first, second] };
  }

  return { step, stats };
}
