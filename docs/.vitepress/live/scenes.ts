import * as core from '@ghostline/core';
import { recordBotLaps, type Track } from '@ghostline/race-kit';
import type { GhostPlan, Message, Network } from './ghost.js';
import type { Range } from './ranges.js';
import type { Column } from './stage.js';

/** What one page's widget compares, and the one option that its reader can turn. */
export interface Scene {
  network: Partial<Network>;
  knob?: Range & { value: number };
  columns?: Column[];
  line?: (knob: number, track: Track) => core.Course;
  ghosts(knob: number, track: Track): GhostPlan[];
}

const ms = (label: string, value: number, max: number): Scene['knob'] => ({
  label,
  value,
  min: 20,
  max,
  step: 10,
  unit: 'ms',
});
const metres = (label: string, value: number, max: number): Scene['knob'] => ({
  label,
  value,
  min: 0.1,
  max,
  step: 0.1,
  unit: 'm',
});

const straight = { predictor: core.straightLine() };
const STRAIGHT_LINE: GhostPlan = { label: 'Straight line', remotes: straight };
const ROUTE_MEMORY: GhostPlan = { label: 'Route memory' };

/** Sparse snapshots and a plain predictor make corrections large enough to see. */
const converging = (create: (knob: number) => core.Convergence, knob: Scene['knob']): Scene => ({
  network: { latency: 200, rate: 2 },
  knob,
  ghosts: (value) => [
    { label: `Straight line, ${create(value).name}`, remotes: { ...straight, convergence: create(value) } },
    { label: 'Straight line, no convergence', remotes: { ...straight, convergence: false } },
  ],
});

const sent = (label: string, rule: core.SendRule, predictor = core.straightLine()): GhostPlan => ({
  label,
  sender: { rule, predictor },
  remotes: { predictor, heartbeat: rule.heartbeat },
});
const threshold = (distance: number): core.SendRule =>
  core.errorThreshold({ distance, angle: Number.POSITIVE_INFINITY });

const sending = (knob: Scene['knob'], ghosts: Scene['ghosts']): Scene => ({
  network: { latency: 50 },
  columns: ['error', 'packets'],
  knob,
  ghosts,
});

const delaying = (label: string, knob: Scene['knob'], create: (knob: number) => core.Playout<Message>): Scene => ({
  network: { latency: 150, jitter: 60 },
  // Much under the latency, every message is discarded and there is no ghost to see.
  knob: knob && { ...knob, min: 150 },
  ghosts: (value) => [
    { label, remotes: { ...straight, convergence: false }, createPlayout: () => create(value) },
    { label: 'Each snapshot as it arrives', remotes: { predictor: false, convergence: false } },
  ],
});

let strategies: core.Strategies | undefined;

/** Built from other laps than those shown. */
function strategiesFor({ id }: Track): core.Strategies {
  strategies ??= core.buildStrategies([
    recordBotLaps({ track: id, bot: 'ace', laps: 4, seed: 2 }).frames.map(({ time, x, z }) => ({
      time,
      position: [x, 0, z],
    })),
  ]);
  return strategies;
}

const thresholdScene = sending(metres('distance', 2, 10), (distance) => [
  sent('Error threshold', threshold(distance)),
  sent('Periodic', core.periodic()),
]);

export const SCENES: Record<string, Scene> = {
  'route-memory': { network: { latency: 2000 }, ghosts: () => [ROUTE_MEMORY, STRAIGHT_LINE] },
  'dead-reckoning': {
    network: { latency: 700 },
    knob: { label: 'algorithm', value: 4, min: 1, max: 9, step: 1, unit: '' },
    ghosts: (number) => {
      const algorithm = number as core.DeadReckoningOptions['algorithm'];
      return [{ label: `DIS ${algorithm}`, remotes: { predictor: core.deadReckoning({ algorithm }) } }, ROUTE_MEMORY];
    },
  },
  razor: {
    network: { latency: 1500, rate: 2 },
    ghosts: (_, { course }) => [{ label: 'Razor', remotes: { course, predictor: core.razor() } }, STRAIGHT_LINE],
  },
  'ideal-line': {
    network: { latency: 200 },
    knob: metres('margin', 1.3, 6),
    line: (margin, { course }) => core.idealLine(course, { margin }),
    ghosts: (margin, { course }) =>
      [core.idealLine(course, { margin }), 'centre' as const].map((line) => ({
        label: `Razor on the ${line === 'centre' ? line : 'ideal'} line`,
        remotes: { course, predictor: core.razor({ line, variation: 0 }) },
      })),
  },
  interpolation: {
    network: { latency: 150, jitter: 50 },
    knob: ms('delay', 300, 1500),
    ghosts: (delay) => [
      { label: 'Fixed delay', remotes: { predictor: core.interpolation({ delay }) } },
      { label: 'Adaptive delay', remotes: { predictor: core.interpolation() } },
    ],
  },
  adaptive: {
    network: { latency: 200, rate: 2 },
    ghosts: () => [
      { label: 'Straight line, adaptive', remotes: { ...straight, convergence: core.adaptive() } },
      { label: 'Straight line, no convergence', remotes: { ...straight, convergence: false } },
    ],
  },
  spring: converging((response) => core.spring({ response }), ms('response', 150, 600)),
  exponential: converging((response) => core.exponential({ response }), ms('response', 100, 600)),
  linear: converging((duration) => core.linear({ duration }), ms('duration', 500, 2000)),
  'cubic-spline': converging((duration) => core.cubicSpline({ duration }), ms('duration', 500, 2000)),
  'velocity-blending': converging((duration) => core.velocityBlending({ duration }), ms('duration', 500, 2000)),
  sigmoid: converging((duration) => core.sigmoid({ duration }), ms('duration', 500, 2500)),
  'send-rules': thresholdScene,
  'error-threshold': thresholdScene,
  periodic: sending(ms('interval', 500, 2000), (interval) => [sent('Periodic', core.periodic({ interval }))]),
  'error-integral': sending({ label: 'integral', value: 0.5, min: 0.1, max: 5, step: 0.1, unit: 'm·s' }, (integral) => [
    sent('Error integral, 5 m', core.errorIntegral({ distance: 5, angle: Number.POSITIVE_INFINITY, integral })),
    sent('Error threshold, 5 m', threshold(5)),
  ]),
  'hybrid-strategy': sending(metres('distance', 2, 10), (distance, track) => [
    sent('Hybrid strategy', threshold(distance), core.hybridStrategy({ strategies: strategiesFor(track) })),
    sent('Straight line', threshold(distance)),
  ]),
  codec: {
    network: { latency: 200 },
    columns: ['error', 'roughness', 'bytes'],
    knob: { label: 'positionStep', value: 0.01, min: 0.01, max: 3, step: 0.01, unit: 'm' },
    ghosts: (positionStep) => [{ label: 'Codec', codec: core.createCodec({ positionStep }) }, { label: 'JSON' }],
  },
  'delta-causality': delaying('Δ-causality', ms('delta', 250, 1000), (delta) => core.deltaCausality({ delta })),
  'bucket-sync': delaying('Buckets', ms('delay', 250, 1000), (delay) => core.bucketSync({ delay })),
};
