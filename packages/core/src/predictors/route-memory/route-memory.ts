import { demand } from '../../check.js';
import { COURSE_GUIDE, type GuidedCourse } from '../../course/guided.js';
import { uptake } from '../../math/scalar.js';
import type { SnapshotHistory } from '../../remotes/history.js';
import { memoryOf } from '../../routes/routes.js';
import type { Motion, Observation, Predictor, Tracker, TrackerContext } from '../predictor.js';
import { arbitrate, leaderBy } from './arbiter.js';
import { asked, bake, comeToRest, evaluate, holdsAsked } from './baked-path.js';
import { Fit } from './fit.js';
import type { Guide } from './guide.js';
import { createNotes, dropNotes, openNote } from './notes.js';
import type { Panel, Studies } from './panel.js';
import { dropOverwritten } from './passes.js';
import { Now, Standing } from './places.js';
import { isLeadShort, observePresent, recallPresent } from './present.js';
import { breakTrail, record, SEATED_AT } from './recorder.js';
import { type School, schoolOf } from './school.js';
import { turnGuide } from './turn-guide.js';
import { close, createKept, open, resized, work } from './workspace.js';

/** Even with no horizon, a trajectory ends this many ms after its snapshot. */
const LONGEST_MS = 3_600_000;
/** An entity that has lost its seat keeps its studies for this many ms, in case it gets another. */
const PATIENCE_MS = 30_000;

class RouteMemoryTracker implements Tracker, Panel {
  model = turnGuide.name;
  horizon = 0;
  studies: Studies | undefined;
  /** A miss on a known route stays on the road, so it can be hidden at leisure. Elsewhere it shows. */
  urgency = 1;
  state = createKept(Now.KeptEnd);
  readonly history: SnapshotHistory;
  readonly guides: Guide[];
  readonly school: School;

  constructor({ history, routes, course, warn }: TrackerContext) {
    this.school = schoolOf(memoryOf(routes));
    const { guides } = this.school;
    this.history = history as SnapshotHistory;
    const courseGuide = (course as GuidedCourse | undefined)?.[COURSE_GUIDE]?.();
    this.guides = courseGuide ? guides.concat(courseGuide) : guides;
    if (course && !courseGuide)
      warn('course', 'the course is not from this copy of createCourse(), so it is not followed.');
  }

  observe(observation: Observation): void {
    const { history } = this;
    const { memory } = this.school;
    open(this.state);
    if (observation.teleport) {
      breakTrail(memory);
      dropNotes(this);
    }
    observePresent(observation, history);
    recallPresent(history);
    if (observation.teleport || work[Now.Speed] === 0) work[Now.PassesEnd] = Now.Passes;
    record(memory, history);
    if (history.changedAt - work[SEATED_AT] > PATIENCE_MS) this.studies = undefined;
    else this.studies ??= { fits: this.guides.map(({ priors }) => new Fit(priors)), notes: createNotes() };
    const passLimit = this.studies && !isLeadShort() ? Now.MostPassesEnd : Now.FewPassesEnd;
    work[Now.PassLimit] = passLimit;
    work[Now.IsSparing] = isSparing(this);
    arbitrate(this);
    const hasCourse = this.guides.length > 2;
    this.state = resized(this.state, hasCourse ? Now.KeptEnd : passLimit);
    bake(this, this.state, false, openNote(this));
    this.model = leaderBy(this, Standing.Share).name;
    this.horizon = leaderBy(this, Standing.FarShare).horizon | 0;
    const onRoute = work[Now.PassesEnd] > Now.Passes;
    this.urgency += ((onRoute ? 0 : 1) - this.urgency) * uptake(work[Now.Elapsed], onRoute ? 1 : 10);
    close(this.state);
  }

  sample(time: number, out: Motion): void {
    asked[0] = time;
    sampleAsked(this, out);
  }
}

const isSparing = ({ studies }: Panel): number => (!studies && isLeadShort() ? 1 : 0);

function sampleAsked(tracker: RouteMemoryTracker, out: Motion): void {
  const { state } = tracker;
  if (holdsAsked(state) || bakeAsked(tracker, out)) evaluate(state, out);
}

/** Returns false if it has answered by itself. */
function bakeAsked(tracker: RouteMemoryTracker, out: Motion): boolean {
  const { state, history, guides } = tracker;
  open(state);
  // A game that draws behind its snapshots needs no forecast.
  if (asked[0] < work[Now.Time] && history.sample(Math.max(asked[0], history.time(history.length - 1)), out))
    return false;
  asked[0] = Math.max(work[Now.Time], Math.min(asked[0], work[Now.Time] + LONGEST_MS));
  if (holdsAsked(state)) return true;
  if (!dropOverwritten(tracker.school.memory)) {
    comeToRest(state);
    return true;
  }
  recallPresent(history);
  work[Now.IsSparing] = isSparing(tracker);
  for (let g = 0; g < guides.length; g++) guides[g].recall();
  bake(tracker, state, true, -1);
  return true;
}

/** The default predictor. It replays the routes that entities have taken, else drives the course, else reckons. */
export function routeMemory(): Predictor;
export function routeMemory(options?: unknown): Predictor {
  demand(options === undefined, 'the argument of routeMemory', 'left out (createRoutes sizes the memory)', options);
  return { name: 'routeMemory', createTracker: (context: TrackerContext): Tracker => new RouteMemoryTracker(context) };
}
