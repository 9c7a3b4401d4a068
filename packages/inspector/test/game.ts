import { createRemotes } from '@ghostline/core';
import { INSPECTION } from '@ghostline/core/internal/inspection';
import { createRecorder } from '@ghostline/core/internal/recorder';
import { readOptions } from '../src/options.js';
import { Probe } from '../src/probe/index.js';

/** At 10 units a second along x. */
export const at = (time) => ({ time, position: [time / 100, 0, 0] });

/** Real remotes with a probe on them, on a clock that moves 10 ms a frame. */
export function createGame(link = {}, options = {}, create = createRemotes) {
  const warnings = [];
  const remotes = create({ onWarning: (message) => warnings.push(message), ...options });
  const settings = { conditions: readOptions({ link }), raisesLatency: true };
  const recorder = createRecorder({ capacity: 1000 });
  const probe = new Probe(remotes[INSPECTION], { settings, recorder, onUpdate() {} });
  const game = {
    ...{ remotes, settings, recorder, probe, warnings, now: 0 },
    /** `tick` is called every 100 ms. A `lead` of null draws no frames. */
    play(ms, tick = (_now) => {}, lead = 0) {
      for (const end = game.now + ms; game.now < end; game.now += 10) {
        if (game.now % 100 === 0) tick(game.now);
        if (lead !== null) remotes.update(game.now + lead);
      }
    },
    /** Plays an entity 'a' whose snapshots take 50 ms. */
    drive: (ms, make = at, lead = 0) => game.play(ms, (now) => remotes.receive('a', make(now - 50), now), lead),
    read: (id = 'a') => probe.report().entities.find((entity) => entity.id === id),
    setLink(changes) {
      settings.conditions = { ...settings.conditions, ...changes };
    },
  };
  return game;
}

/** The snapshots that reach a kernel, as its predictor sees them. */
export function spyingPredictor() {
  const seen = [];
  const createTracker = () => ({ observe: (observation) => seen.push(structuredClone(observation)), sample() {} });
  return { seen, predictor: { name: 'spy', createTracker } };
}
