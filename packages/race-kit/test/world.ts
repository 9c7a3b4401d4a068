import { createRemotes } from '@ghostline/core';
import { onTestFinished, vi } from 'vitest';
import { createRaceClient, type RaceClientOptions } from '../src/index.js';
import { createRoom, readJoinRequest } from '../src/room/index.js';
import { IDLE } from '../src/sim/controls.js';

/** The real room and real clients, joined by sockets in memory, on a clock that the test moves. */
export function createWorld(query = '', twinSettings = {}) {
  vi.useFakeTimers({ now: 1.8e12 });
  onTestFinished(() => void vi.useRealTimers());
  const settings = readJoinRequest(new URLSearchParams(`${query}&seed=1`)).value.settings;
  const world = { room: createRoom(settings, Date.now, twinSettings), players: [], join, run, runUntil };

  function socketFor(player) {
    return class {
      readyState = 0;
      listeners = {};
      constructor(url) {
        player.socket = this;
        setTimeout(() => {
          if (player.offline) return this.fire('close', { code: 1006, reason: '' });
          this.readyState = 1;
          const peer = {
            send: (data) => this.fire('message', { data }),
            close: (code, reason) => this.fire('close', { code, reason }),
          };
          this.server = world.room.join(peer, readJoinRequest(new URL(url).searchParams).value);
        });
      }
      fire(type, event) {
        if (!this.dead) setTimeout(() => this.listeners[type](event));
      }
      addEventListener(type, listener) {
        this.listeners[type] = listener;
      }
      send(text) {
        if (!this.dead) this.server.message(text);
      }
      close(code) {
        if (!this.dead) this.server?.closed(code);
      }
      cut() {
        this.server.closed(1006);
        this.fire('close', { code: 1006, reason: '' });
      }
    };
  }

  /** A player wired to its remotes as a demo would wire it. */
  function join(options: Partial<RaceClientOptions> = {}, remotes = createRemotes()) {
    const player = { remotes, log: [], controls: IDLE, hidden: false, offline: false, worstCorrection: 0 };
    const origin = Date.now() - 1234;
    const client = createRaceClient({
      url: 'ws://localhost/socket',
      autopilot: true,
      now: () => Date.now() - origin,
      WebSocket: socketFor(player),
      ...options,
    });
    client.on('track', ({ course }) => {
      remotes.routes.clear();
      remotes.configure({ course });
    });
    client.on('snapshot', (id, snapshot) => {
      remotes.receive(id, snapshot, client.clock.now());
      if (snapshot.teleport) player.log.push(`teleport ${id}`);
    });
    client.on('leave', (id) => remotes.remove(id));
    for (const name of ['track', 'join', 'leave', 'status']) {
      client.on(name, (value) => player.log.push(`${name} ${value.id ?? value}`));
    }
    world.players.push(Object.assign(player, { client }));
    return world.players.at(-1);
  }

  function frame() {
    vi.advanceTimersByTime(8);
    world.room.advance();
    vi.advanceTimersByTime(8);
    for (const player of world.players.filter(({ hidden }) => !hidden)) {
      const { client, remotes } = player;
      client.update(player.controls);
      remotes.update(client.drawTime);
      for (const id of remotes.ids()) client.reportDrawn(id, client.applyBumps(id, remotes.pose(id).position));
      player.worstCorrection = Math.max(player.worstCorrection, client.stats.correction);
    }
  }

  function run(seconds, eachFrame = () => {}) {
    for (const end = Date.now() + seconds * 1000; Date.now() < end; eachFrame()) frame();
  }

  function runUntil(isDone) {
    for (const end = Date.now() + 200_000; !isDone(); frame()) {
      if (Date.now() > end) throw new Error(`Never true: ${isDone}`);
    }
  }

  return world;
}
