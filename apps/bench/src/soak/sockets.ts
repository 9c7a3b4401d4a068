import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { toTable } from '../page.js';
import type { HostReport } from './host.js';
import { checkFlat, megabytes, type Outcome, READINGS } from './outcome.js';
import { Player, type Tally } from './player.js';

const PLAYERS_PER_ROOM = 8;
const SEND_MS = 1000 / 30;
/** The mean time for which a player stays, before leaving or losing the connection. */
const STAY_MS = 30_000;
/** A server that takes this long to answer is taken to be stuck. */
const PATIENCE_MS = 60_000;
/** Of the ten states a second that each player is due. Joining takes a few, and late ticks merge some. */
const FEWEST_STATES = 0.8;

/** Holds rooms full of real sockets on loopback, with players coming and going. */
export async function soakServer(rooms: number, seconds: number, random: () => number): Promise<Outcome> {
  const host = fork(new URL('host.js', import.meta.url), [String(rooms)], { execArgv: ['--expose-gc'] });
  const nextReport = (): Promise<HostReport> =>
    once(host, 'message', { signal: AbortSignal.timeout(PATIENCE_MS) }).then(
      ([report]) => report,
      () => Promise.reject(new Error('The server has ended, or is stuck.')),
    );
  const askHost = (): Promise<HostReport> => {
    host.send('report');
    return nextReport();
  };
  const tally: Tally = { joins: 0, states: 0, faults: new Map() };
  const players: Player[] = [];
  let timer: NodeJS.Timeout | undefined;

  function play(): void {
    for (const player of players) {
      const luck = (random() * STAY_MS) / SEND_MS;
      if (!player.isRacing || luck >= 1) player.drive(random);
      else if (luck < 0.5) player.handOver();
      else player.reconnect();
    }
  }

  try {
    const { port } = await nextReport();
    timer = setInterval(play, SEND_MS);
    for (let room = 0; room < rooms; room++) {
      const url = `ws://127.0.0.1:${port}/socket?room=soak-${room}&laps=1&seed=${Math.floor(random() * 1e9)}`;
      for (let i = 0; i < PLAYERS_PER_ROOM; i++) players.push(new Player(url, tally));
    }
    for (const player of players) player.join();
    // Opening every room at once is no part of a steady load.
    const giveUpAt = performance.now() + PATIENCE_MS;
    while (tally.joins < players.length && tally.faults.size === 0 && performance.now() < giveUpAt) await sleep(100);
    await askHost();
    tally.states = 0;

    const start = performance.now();
    const readings: (HostReport & { at: number; racing: number })[] = [];
    for (let i = 1; i <= READINGS; i++) {
      await sleep(Math.max(0, start + (1000 * seconds * i) / READINGS - performance.now()));
      const report = await askHost();
      readings.push({
        ...report,
        at: (performance.now() - start) / 1000,
        racing: players.filter((each) => each.isRacing).length,
      });
    }
    const delivered = tally.states / (10 * players.length * readings[READINGS - 1].at);
    const share = `${Math.round(100 * delivered)}% of the states that were due arrived.`;
    const rows = readings.map(({ at, racing, ticks, busy, lateness: { median, p99, most }, heap }) => [
      ...[at, racing, ticks, busy].map((value) => value.toFixed(0)),
      ...[median, p99, most].map((value) => (ticks > 0 ? value.toFixed(1) : 'none')),
      megabytes(heap),
    ]);
    const header = [
      'Seconds',
      'Racing',
      'Wakes',
      'CPU (ms)',
      'Lateness: median (ms)',
      '99th percentile',
      'Most',
      'Heap (MB)',
    ];
    return {
      blocks: [
        `${players.length} sockets in ${rooms} rooms, with ${tally.joins} joins. ${share}`,
        toTable([header, ...rows]),
      ],
      failures: [
        ...[...tally.faults].map(([what, count]) => `${count} × a player ${what}`),
        ...(delivered < FEWEST_STATES ? [`Only ${share}`] : []),
        ...checkFlat(
          "The server's heap",
          readings.map(({ heap }) => heap),
        ),
      ],
    };
  } finally {
    clearInterval(timer);
    for (const player of players) player.quit();
    host.kill('SIGKILL');
  }
}
