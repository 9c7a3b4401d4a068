import { createRemotes, type Quat, type Vec3 } from '@ghostline/core';
import { type Match, type MatchSubject, replayMatch, type Sample } from '@ghostline/lab';
import { MathUtils, Quaternion, Vector3 } from 'three';
import { type Protocol, sendingAt, WARM_UP_MS } from './protocol.js';
import { geometricMean } from './table.js';

export const HEADING_LATENCIES = [50, 150, 1000];

/** In degrees. */
export interface HeadingScores {
  meanError: number;
  /** The most that the drawn heading turned in one frame, and the most that the real one did. */
  fastestTurn: number;
  fastestRealTurn: number;
}

export interface HeadingRow {
  dataset: string;
  name: string;
  /** One for each of `HEADING_LATENCIES`. */
  scores: HeadingScores[];
}

interface TurningSubject extends MatchSubject {
  pose(id: number): { readonly position: Vec3; readonly rotation: Quat } | undefined;
}

const toQuaternion = ({ x, y, z, w }: Quat): Quaternion => new Quaternion(x, y, z, w).normalize();
const rotationOf = ({ rotation }: Sample): Quaternion => toQuaternion(rotation as Quat);

export const hasRotations = ({ runs }: Match): boolean =>
  runs.every(({ samples }) => samples.every(({ rotation }) => typeof rotation === 'object'));

/** The rotation at `time` of a steady spin through two samples, the short way round. It may lie past the second. */
function spinThrough(from: Sample, to: Sample, time: number): Quaternion {
  const start = rotationOf(from);
  const { x, y, z, w } = rotationOf(to).multiply(start.clone().invert());
  const axis = new Vector3(x, y, z).multiplyScalar(w < 0 ? -1 : 1);
  if (axis.length() === 0) return start;
  const angle = (2 * Math.atan2(axis.length(), Math.abs(w)) * (time - from.time)) / (to.time - from.time);
  return new Quaternion().setFromAxisAngle(axis.normalize(), angle).multiply(start);
}

function fromLastTwo(rotate: (before: Sample | undefined, last: Sample, now: number) => Quat): TurningSubject {
  const heard = new Map<number, { before: Sample | undefined; last: Sample }>();
  let time = 0;
  return {
    receive: (id: number, last: Sample): void => void heard.set(id, { before: heard.get(id)?.last, last }),
    update(now: number): void {
      time = now;
    },
    pose(id: number): ReturnType<TurningSubject['pose']> {
      const known = heard.get(id);
      return known && { position: known.last.position, rotation: rotate(known.before, known.last, time) };
    },
    remove: (id: number): void => void heard.delete(id),
  };
}

const SUBJECTS: Record<string, (forward: Vec3) => TurningSubject> = {
  Ghostline: (forward) => createRemotes({ forward }),
  'Last rotation': () => fromLastTwo((_, last) => rotationOf(last)),
  'Constant spin': () =>
    fromLastTwo((before, last, now) => (before ? spinThrough(before, last, now) : rotationOf(last))),
};

/** The model's nose: whichever of its own x and z lies more along its travel. */
function forwardOf(matches: readonly Match[]): Vector3 {
  const runs = matches.flatMap((match) => match.runs);
  const travelAlong = (axis: Vector3): number =>
    runs
      .flatMap(({ samples }) => samples.slice(1).map((to, i) => ({ from: samples[i], to })))
      .map(({ from, to }) =>
        new Vector3().subVectors(to.position, from.position).applyQuaternion(rotationOf(to).invert()),
      )
      .reduce((sum, step) => sum + Math.abs(step.dot(axis)), 0);
  const [x, z] = [new Vector3(1, 0, 0), new Vector3(0, 0, 1)];
  return travelAlong(x) > travelAlong(z) ? x : z;
}

function scoreMatch(
  match: Match,
  subject: TurningSubject,
  forward: Vector3,
  latency: number,
  protocol: Protocol,
): HeadingScores {
  const drawn = match.runs.map((): Vector3[] => []);
  const watched: MatchSubject = {
    ...subject,
    pose(id: number): ReturnType<MatchSubject['pose']> {
      const pose = subject.pose(id);
      if (pose) drawn[id].push(forward.clone().applyQuaternion(toQuaternion(pose.rotation)));
      return pose;
    },
  };
  const replays = replayMatch(match, watched, sendingAt(latency, protocol));
  let [errorSum, count, fastestTurn, fastestRealTurn] = [0, 0, 0, 0];
  for (const [id, { frames }] of replays.entries()) {
    const { samples } = match.runs[id];
    let next = 1;
    const real = frames.map(({ time }) => {
      while (next < samples.length - 1 && samples[next].time < time) next++;
      return forward.clone().applyQuaternion(spinThrough(samples[next - 1], samples[next], time));
    });
    for (let i = 1; i < frames.length; i++) {
      if (frames[i].time < frames[0].time + WARM_UP_MS) continue;
      errorSum += drawn[id][i].angleTo(real[i]);
      count++;
      fastestTurn = Math.max(fastestTurn, drawn[id][i].angleTo(drawn[id][i - 1]));
      fastestRealTurn = Math.max(fastestRealTurn, real[i].angleTo(real[i - 1]));
    }
  }
  const { radToDeg } = MathUtils;
  return {
    meanError: radToDeg(errorSum / count),
    fastestTurn: radToDeg(fastestTurn),
    fastestRealTurn: radToDeg(fastestRealTurn),
  };
}

/** Heading is the way that the nose points, in three dimensions, so it is defined for a car that flies straight up. */
export function compareHeadings(name: string, matches: readonly Match[], protocol: Protocol): HeadingRow[] {
  const forward = forwardOf(matches);
  return Object.entries(SUBJECTS).map(([subject, create]) => ({
    dataset: `${name} (${matches.length})`,
    name: subject,
    scores: HEADING_LATENCIES.map((latency) => {
      const all = matches.map((match) => scoreMatch(match, create(forward), forward, latency, protocol));
      return {
        meanError: geometricMean(all.map(({ meanError }) => meanError)),
        fastestTurn: Math.max(...all.map(({ fastestTurn }) => fastestTurn)),
        fastestRealTurn: Math.max(...all.map(({ fastestRealTurn }) => fastestRealTurn)),
      };
    }),
  }));
}
