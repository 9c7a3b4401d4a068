import { type Course, cubicSpline, type RemotesOptions, razor, straightLine, type Vec3 } from '@ghostline/core';
import { type Frame, measure, replay } from '@ghostline/lab';
import type { Drive } from '../../drives.js';
import type { Claim, Evidence, Finding } from '../claim.js';
import { figure, once, perDataset, pool, type Scores } from '../pooling.js';

const SOURCE = 'Razor';
/** The paper's link: a move is seen 2 to 3 s later, over TCP. It gives no rate of updates or of loss. */
const LINK = { latency: 2500, jitter: 500, loss: 0.02, transport: 'tcp' } as const;
const INTERVAL_MS = 500;
const SCORED_FROM_MS = 8000;
/** Razor's own, given to the baseline too. */
const HORIZON_MS = 4000;
/** Less than a second off the track says nothing. */
const FEWEST_OFF_TRACK_FRAMES = 60;

type Outcome = Scores & { overshoots: number[] };

const withCourses = (drives: Drive[]): Drive[] => drives.filter(({ course }) => course);

/** For each frame, whether the car was off the track when the snapshots that now arrive were made. */
function seenOffTrack(frames: readonly Frame[], course: Course): boolean[] {
  const delay = Math.round(LINK.latency / (frames[1].time - frames[0].time));
  let near: number | undefined;
  const isOffAt = (position: Vec3, hint: { near?: number }): boolean => {
    const { distance, gap } = course.project(position, hint);
    near = distance;
    return gap > (course.widthAt(distance) ?? Infinity) / 2;
  };
  const isOff = frames.map(({ truth }) => isOffAt(truth, { near }) && isOffAt(truth, {}));
  return frames.map(({ time }, i) => time >= SCORED_FROM_MS && isOff[i - delay] === true);
}

/** How far along the course each of those frames is drawn ahead of the car, or 0 if behind it. */
function overshootsOf(frames: readonly Frame[], course: Course): number[] {
  const isScored = seenOffTrack(frames, course);
  return frames.flatMap(({ drawn, truth }, i) => {
    if (!isScored[i]) return [];
    const near = course.project(truth).distance;
    const lead = course.project(drawn, { near }).distance - near;
    return [Math.max(0, lead - course.length * Math.round(lead / course.length))];
  });
}

const outcomeOf = (options: RemotesOptions, notesOvershoot = false): ((drive: Drive) => Outcome) =>
  once((drive) => {
    const { course } = drive;
    const played = replay(drive, { ...options, course, horizon: HORIZON_MS }, { link: LINK, interval: INTERVAL_MS });
    const overshoots = notesOvershoot && course?.widthAt(0) ? overshootsOf(played.frames, course) : [];
    return { ...measure(played, { from: SCORED_FROM_MS }), overshoots };
  });

const plain = outcomeOf({ predictor: straightLine(), convergence: cubicSpline() });
const twoWay = outcomeOf({ predictor: razor({ fade: 'two-way', penalty: false }) });
const threeWay = outcomeOf({ predictor: razor({ fade: 'three-way', penalty: false }) }, true);
const penalised = outcomeOf({ predictor: razor({ fade: 'three-way' }) }, true);

const claim = (statement: string, judge: (drives: Drive[]) => Omit<Finding, 'on'> | undefined): Claim => ({
  source: SOURCE,
  statement,
  isTarget: false,
  measure: ({ sets }: Evidence): Finding[] => perDataset(sets, withCourses, judge),
});

export const RAZOR_CLAIMS: readonly Claim[] = [
  claim('At 2 to 3 s of latency, both fades are more accurate than plain dead reckoning.', (drives) => {
    const [line, two, three] = [plain, twoWay, threeWay].map((each) => pool(drives.map(each)).meanError);
    return {
      measurements: `mean error: plain ${figure(line)} m, two-way ${figure(two)} m, three-way ${figure(three)} m`,
      holds: two < line && three < line,
    };
  }),
  claim('The two-way fade is more accurate than the three-way.', (drives) => {
    const [two, three] = [twoWay, threeWay].map((each) => pool(drives.map(each)).meanError);
    return {
      measurements: `two-way's mean error is ${figure((100 * two) / three)}% of three-way's`,
      holds: two < three,
    };
  }),
  claim('The three-way fade is smoother than the two-way.', (drives) => {
    const [two, three] = [twoWay, threeWay].map((each) => pool(drives.map(each)).roughness);
    return { measurements: `roughness: two-way ${figure(two)}, three-way ${figure(three)}`, holds: three < two };
  }),
  claim('The penalty cuts the overshoot of a car that was seen off the track.', (drives) => {
    const all = [threeWay, penalised].map((each) => drives.flatMap((drive) => each(drive).overshoots));
    if (all[0].length < FEWEST_OFF_TRACK_FRAMES) return undefined;
    const [without, withIt] = all.map((leads) => leads.reduce((sum, lead) => sum + lead, 0) / leads.length);
    return {
      measurements: `mean overshoot in ${all[0].length} frames: ${figure(without)} m without it, ${figure(withIt)} m with it`,
      holds: withIt < without,
    };
  }),
];
