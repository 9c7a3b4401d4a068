import * as core from '@ghostline/core';
import { recordBotLaps } from '@ghostline/race-kit';
import type { GhostPlan } from '../ghost.js';
import { metres, ms, type Scene, TRACK } from './scene.js';

const network = { latency: 50 };
const ANY_ANGLE = Number.POSITIVE_INFINITY;

const sent = (label: string, rule: core.SendRule, predictor = core.straightLine()): GhostPlan => ({
  label,
  sender: { rule, predictor },
  remotes: { predictor, heartbeat: rule.heartbeat },
});
const threshold = (distance: number): core.SendRule => core.errorThreshold({ distance, angle: ANY_ANGLE });
const TEN_A_SECOND = sent('Every 100 ms', core.periodic({ interval: 100 }));

let strategies: core.Strategies | undefined;

/** Built from other laps than those shown. */
function getStrategies(): core.Strategies {
  strategies ??= core.buildStrategies([
    recordBotLaps({ track: TRACK.id, bot: 'ace', laps: 4, seed: 2 }).frames.map(({ time, x, z }) => ({
      time,
      position: [x, 0, z],
    })),
  ]);
  return strategies;
}

const THRESHOLD_SCENE: Scene = {
  lookFor: 'The threshold sends only when the ghost has drifted, so it needs far fewer packets, for more error.',
  network,
  knob: metres('distance', 2, 10),
  columns: ['packetsPerSecond', 'meanError'],
  ghosts: (distance) => [sent('Error threshold', threshold(distance)), TEN_A_SECOND],
};

export const SENDING_SCENES = {
  'send-rules': THRESHOLD_SCENE,
  'error-threshold': THRESHOLD_SCENE,
  periodic: {
    lookFor: 'The packet rate is steady on straights and in corners. A longer interval sends less, for more error.',
    network,
    knob: ms('interval', 500, 2000),
    columns: ['packetsPerSecond', 'meanError'],
    ghosts: (interval) => [sent(`Every ${interval} ms`, core.periodic({ interval })), TEN_A_SECOND],
  },
  'error-integral': {
    lookFor: 'Both have a 5 m limit. The integral also ends smaller errors that last, for a few more packets.',
    network,
    knob: { label: 'integral', value: 0.5, min: 0.1, max: 5, step: 0.1, unit: 'm·s' },
    columns: ['packetsPerSecond', 'meanError'],
    ghosts: (integral) => [
      sent('Error integral', core.errorIntegral({ distance: 5, angle: ANY_ANGLE, integral })),
      sent('Error threshold', threshold(5)),
    ],
  },
  'hybrid-strategy': {
    lookFor: 'Both have the same error limit. The strategy, made from other laps, knows the corners, so it sends less.',
    network,
    knob: metres('distance', 2, 10),
    columns: ['packetsPerSecond', 'meanError'],
    ghosts: (distance) => [
      sent('Hybrid strategy', threshold(distance), core.hybridStrategy({ strategies: getStrategies() })),
      sent('Straight line', threshold(distance)),
    ],
  },
  codec: {
    lookFor: 'The two ghosts move as one, and the codec sends a fraction of the bytes. Coarse steps make it wobble.',
    network: { latency: 200 },
    knob: { label: 'positionStep', value: 0.01, min: 0.01, max: 3, step: 0.01, unit: 'm' },
    columns: ['bytesPerSecond', 'meanError', 'roughness'],
    ghosts: (positionStep) => [
      { label: 'Codec', codec: core.createCodec({ positionStep }) },
      { label: 'JSON, unrounded' },
    ],
  },
} satisfies Record<string, Scene>;
