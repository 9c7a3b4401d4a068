import { bucketSync, deltaCausality, type Playout } from '@ghostline/core';
import { type Message, playoutViewer, type Viewer } from '../viewers.js';
import { ms, type Scene } from './scene.js';

/** One car on two screens: its driver's, and a rival's across the network. */
function twoScreens(name: string, option: string, createPlayout: (ms: number) => Playout<Message>): Scene {
  return {
    lookFor: `With ${name}, driver and rival see the car in the same place, both late. Without, the driver would see the outline, and the rival the purple car. Lower ${option} until messages miss it.`,
    network: { latency: 150, jitter: 60 },
    knob: ms(option, 400, 1000),
    columns: ['gap', 'late', 'meanError'],
    ghosts(value) {
      const createViewer = (): Viewer => playoutViewer(createPlayout(value));
      return [
        { label: 'Driver’s screen', createViewer, senderSees: 0, isLocal: true },
        { label: 'Rival’s screen', createViewer, senderSees: 0 },
        { label: `Rival’s, without ${name}`, remotes: { predictor: false, convergence: false } },
      ];
    },
  };
}

export const SYNC_SCENES = {
  'delta-causality': twoScreens('Δ-causality', 'delta', (delta) => deltaCausality({ delta })),
  'bucket-sync': twoScreens('buckets', 'delay', (delay) => bucketSync({ delay })),
} satisfies Record<string, Scene>;
