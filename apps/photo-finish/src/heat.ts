import { inconsistencyRate } from '@ghostline/lab/replay';
import { createDuel, type Duel, type DuelOptions } from '@ghostline/race-kit/internal/duel';
import { FinishCamera } from './finish.js';

/** A lead under this many metres is a tie. */
const TIE_BAND = 0.01;
/** A heat ends after this many ticks, even if a client never hears of the other car. */
const MOST_TICKS = 360;

/** One run to the line under one scheme. */
export class Heat {
  readonly cameras = [new FinishCamera(), new FinishCamera()];
  readonly truth = new FinishCamera();
  private readonly duel: Duel;
  private readonly leads: number[][] = [[], []];
  private ticks = 0;

  constructor(options: DuelOptions) {
    this.duel = createDuel(options);
  }

  get outcome(): 'racing' | 'agree' | 'disagree' | 'unheard' {
    const [first, second] = this.cameras.map(({ winner }) => winner);
    if (first === undefined || second === undefined) return this.ticks < MOST_TICKS ? 'racing' : 'unheard';
    return first === second ? 'agree' : 'disagree';
  }

  /** The share of frames so far in which the screens showed different leaders, if there have been any frames. */
  get inconsistency(): number | undefined {
    const [first, second] = this.leads;
    return first.length > 0 ? inconsistencyRate(first, second, TIE_BAND) : undefined;
  }

  /** The share of the messages that arrived, but too late. */
  get discarded(): number {
    const { arrived, discarded } = this.duel.stats;
    return discarded / (arrived || 1);
  }

  /** Steps up to a tick, or to the end of the heat. */
  runTo(tick: number): void {
    for (; this.ticks < tick && this.outcome === 'racing'; this.ticks++) {
      const frame = this.duel.step();
      if (!frame) continue;
      this.truth.see(frame.truth);
      for (const [i, view] of frame.views.entries()) {
        this.cameras[i].see(view);
        this.leads[i].push(view[0] - view[1]);
      }
    }
  }
}
