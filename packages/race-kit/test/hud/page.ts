import { EventEmitter } from 'node:events';
import { afterEach, beforeEach, vi } from 'vitest';
import { mountHud } from '../../src/hud/index.js';
import { getTrack } from '../../src/track/track.js';

// jsdom has no media queries, and uPlot asks one as it loads.
vi.hoisted(() => {
  window.matchMedia = () => ({ matches: false, addEventListener() {}, removeEventListener() {} });
});

const mounted = [];
beforeEach(() => vi.useFakeTimers({ toFake: ['performance'] }));
afterEach(() => {
  for (const hud of mounted.splice(0)) hud.dispose();
  vi.useRealTimers();
});

export const standing = (id, more = {}) => ({
  ...{ id, name: id, colour: '#ff0000', bot: false, connected: true },
  ...{ lap: 1, lastLap: null, bestLap: null, finishTime: null },
  ...more,
});

/** Mounts a HUD on a client that is 10 s into a race. `show` changes that client and draws a frame. */
export function mount(query = '', options = {}) {
  const events = new EventEmitter();
  const client = {
    on: (name, listener) => events.on(name, listener) && (() => events.off(name, listener)),
    status: 'connected',
    drawTime: 20_000,
    autopilot: false,
    batterySaver: {
      enabled: false,
      savings: { recent: [true], traffic: 0.5, modelledEnergy: { 'forced-sleep': 0.4, wifi: 0.3, lte: 0.04 } },
    },
    race: {
      ...{ number: 1, track: getTrack('kart'), laps: 3, phase: 'racing', startsAt: 10_000, restartsAt: null },
      standings: [standing('rival', { bot: true }), standing('me'), standing('third')],
    },
    car: { ...standing('me'), position: { x: 0, y: 0, z: 0 }, heading: 0, speed: 25, lapTime: 10_000 },
    link: { roundTrip: 0, jitter: 0, loss: 0 },
    setLink: (conditions) => Object.assign(client.link, conditions),
    stall: vi.fn(),
    stats: { roundTrip: 42, lead: 60, correction: 0 },
    drawn: new Map(),
    ghostPose: () => undefined,
    errors: { recent: [], byLap: [] },
  };
  const remotes = { configure: vi.fn() };
  const hud = mountHud({ client, remotes, query, ...options });
  mounted.push(hud);
  function show({ race, car, ...rest } = {}) {
    Object.assign(client, rest);
    if (race) Object.assign(client.race, race);
    if (car) Object.assign(client.car, car);
    vi.advanceTimersByTime(1000);
    hud.update();
  }
  return { client, events, remotes, hud, show };
}

export const find = (selector) => document.querySelector(selector);
export const findAll = (selector) => [...document.querySelectorAll(selector)];
export const labelled = (text) => findAll('button, label').find((element) => element.textContent.startsWith(text));
/** The text of each match that is not hidden. */
export const texts = (selector) => findAll(selector).flatMap((one) => (one.closest('[hidden]') ? [] : one.textContent));
