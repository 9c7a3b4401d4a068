import type { Motion } from '../../math/motion.js';
import { set } from '../../math/vector.js';
import type { History, Observation, Tracker } from '../../types/predictor.js';
import { Arrivals, HORIZON_MS } from './arrivals.js';
import { Fade, type FadeKind, Simulation } from './fade.js';

const AXES = ['x', 'y', 'z'] as const;
const arrival = /* @__PURE__ */ new Simulation();

/** Razor with no line to follow, as before a level has loaded: the same fades, of straight lines through space. */
export class FreeTracker implements Tracker {
  readonly model = 'reckoning';
  readonly horizon = HORIZON_MS;
  private readonly arrivals: Arrivals;
  private readonly fades: Fade[];

  constructor(kind: FadeKind, history: History) {
    this.arrivals = new Arrivals(history);
    this.fades = AXES.map(() => new Fade(kind));
  }

  observe(observation: Observation): void {
    const { arrivals } = this;
    arrivals.record(observation);
    for (const [i, fade] of this.fades.entries()) {
      arrival.start = observation.position[AXES[i]];
      arrival.speed = observation.velocity[AXES[i]];
      arrival.advance(arrivals.age);
      if (arrivals.restarts) fade.reset(arrival);
      else fade.arrive(arrival, arrivals.elapsed, arrivals.interval);
    }
  }

  sample(time: number, { position, velocity }: Motion): void {
    const { fades } = this;
    for (let i = 0; i < fades.length; i++) fades[i].evaluate(this.arrivals.secondsAt(time));
    set(position, fades[0].value, fades[1].value, fades[2].value);
    set(velocity, fades[0].speed, fades[1].speed, fades[2].speed);
  }
}
