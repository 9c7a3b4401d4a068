import { createGame } from '@ghostline/example-rapier';
import { ghostline, type Settings } from './ghostline.js';
import { type Score, score } from './measure.js';
import type { Recording } from './recording.js';

export interface Cost {
  /** Calls of `step`, and the bodies that they moved in all. */
  steps: number;
  bodySteps: number;
  /** The client's CPU time for the whole recording, in ms: states, physics, smoothing and the far bodies' predictor. */
  cpu: number;
  score: Score;
}

export function measureCost(recording: Recording, settings: Settings): Cost {
  const game = createGame();
  let [steps, bodySteps, held] = [0, 0, 0];
  const before = process.cpuUsage();
  const pictures = ghostline(settings)(recording, {
    ...game,
    save() {
      const bodies = game.save();
      held = Object.keys(bodies).length;
      return bodies;
    },
    restore(bodies) {
      held = Object.keys(bodies).length;
      game.restore(bodies);
    },
    step(inputs, tick, emit) {
      steps++;
      bodySteps += held;
      game.step(inputs, tick, emit);
    },
  });
  const { user, system } = process.cpuUsage(before);
  game.free();
  return { steps, bodySteps, cpu: (user + system) / 1000, score: score([[recording, pictures]]) };
}
