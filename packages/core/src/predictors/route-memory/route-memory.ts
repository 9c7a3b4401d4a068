import { clamp, uptake } from '../../math/scalar.js';
import type { SnapshotHistory } from '../../remotes/history.js';
import { Recorder } from '../../routes/recorder.js';
import { memoryOf } from '../../routes/routes.js';
import type { Motion, Observation, Predictor, Tracker, TrackerContext } from '../predictor.js';
import { Arbiter } from './arbiter.js';
import { BakedPath } from './baked-path.js';
import { CourseGuide } from './course-guide.js';
import { Fence } from './fence.js';
import { Present } from './present.js';
import { RouteGuide } from './route-guide.js';
import { TurnGuide } from './turn-guide.js';

/** The knots of a trajectory are a quarter of its lead apart, within these ms: old data knows no fine detail. */
const FINEST_STEP_MS = 80;
const COARSEST_STEP_MS = 300;
/** Even with no horizon, a trajectory ends this many ms after its snapshot. */
const LONGEST_MS = 3_600_000;

class RouteMemoryTracker implements Tracker {
  /** A miss on a known route stays on the road, so it can be hidden at leisure. Elsewhere it shows. */
  urgency = 1;
  private readonly history: SnapshotHistory;
  private readonly present = new Present();
  private readonly recorder: Recorder;
  private readonly routeGuide: RouteGuide;
  private readonly arbiter: Arbiter;
  private readonly fence: Fence | undefined;
  private readonly path = new BakedPath((t, out) => {
    this.arbiter.forecast(t, this.present, out);
    if (t > 0) this.fence?.confine(t, out);
  });

  constructor({ history, routes, course }: TrackerContext) {
    const memory = memoryOf(routes);
    this.history = history as SnapshotHistory;
    this.recorder = new Recorder(memory);
    const reckoning = new TurnGuide();
    this.routeGuide = new RouteGuide(memory, this.recorder, reckoning);
    const guides = [reckoning, this.routeGuide];
    this.arbiter = new Arbiter(course ? [...guides, new CourseGuide(course)] : guides);
    this.fence = course?.widthAt(0) === undefined ? undefined : new Fence(course);
  }

  get model(): string {
    return this.arbiter.leader.name;
  }

  get horizon(): number {
    return this.arbiter.horizon;
  }

  observe(observation: Observation): void {
    const { present, history } = this;
    if (observation.teleport) {
      this.recorder.breakTrail();
      this.arbiter.dropNotes();
    }
    this.recorder.record(history);
    present.observe(observation, history);
    this.arbiter.observe(present, history);
    const onRoute = this.routeGuide.count > 0;
    this.urgency += ((onRoute ? 0 : 1) - this.urgency) * uptake(present.elapsed, onRoute ? 1 : 10);
    this.fence?.observe(present.position, present.velocity, present.elapsed);
    this.path.reset(observation.time, clamp(present.lead * 250, FINEST_STEP_MS, COARSEST_STEP_MS));
  }

  observeLate({ time }: Observation): void {
    this.recorder.noteLateness(this.present.time - time);
  }

  sample(time: number, out: Motion): void {
    const { history, present } = this;
    // A game that draws behind its snapshots needs no forecast.
    if (time < present.time && history.sample(Math.max(time, history.time(history.length - 1)), out)) return;
    this.path.sample(clamp(time, present.time, present.time + LONGEST_MS), out);
  }
}

/** The default predictor. It replays the routes that entities have taken, else drives the course, else reckons. */
export function routeMemory(): Predictor {
  return { name: 'routeMemory', createTracker: (context: TrackerContext): Tracker => new RouteMemoryTracker(context) };
}
