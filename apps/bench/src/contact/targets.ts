import type { Score } from './measure.js';

export interface Verdict {
  holds: boolean;
  text: string;
}

/** A library's score at one setting of its smoothing, in ms. With no setting, it is the default. */
export interface Result {
  setting: number | undefined;
  score: Score;
}

export const metres = (value: number): string => value.toFixed(3);
export const ratio = (value: number): string => value.toFixed(2);

/** Error and roughness, for the ball and for the rival, as they are published. */
export const fourFigures = ({ ball, rival }: Score): string[] =>
  [ball, rival].flatMap(({ error, roughness }) => [metres(error), ratio(roughness)]);

export function isNoWorse(ours: Score, theirs: Score): boolean {
  const limits = fourFigures(theirs);
  return fourFigures(ours).every((figure, i) => Number(figure) <= Number(limits[i]));
}

export const judgeHits = ({ hits }: Score): Verdict => ({
  holds: hits.error <= 0.1 && hits.overlap < 0.5,
  text:
    `after ${hits.count} uncontested hits, the ball is off by ${metres(hits.error)} m on average (at most 0.1), ` +
    `and the car is at most ${ratio(hits.overlap)} m inside it (under 0.5)`,
});

/** Both lists start with the default. */
export function judgeSmoothing(ours: readonly Result[], theirs: readonly Result[]): Verdict {
  const matched = theirs.filter((their) => ours.some((our) => isNoWorse(our.score, their.score))).length;
  const isDefaultNoWorse = isNoWorse(ours[0].score, theirs[0].score);
  return {
    holds: isDefaultNoWorse && matched === theirs.length,
    text:
      `one setting of ours is no worse in all four figures at ${matched} of Colyseus's ${theirs.length} settings, ` +
      `and default against default ours is ${isDefaultNoWorse ? 'no worse' : 'worse in at least one'}`,
  };
}

export function judgeShots(delays: readonly number[]): Verdict {
  const atOnce = delays.filter((frames) => frames === 0).length;
  return {
    holds: delays.length > 0 && atOnce === delays.length,
    text: `${atOnce} of ${delays.length} shots are drawn in the frame of their key press`,
  };
}

export const judgeCost = (share: number, radius: number): Verdict => ({
  holds: share <= 1 / 3,
  text: `with 50 bodies, a radius of ${radius} m takes ${ratio(share)} of the CPU time of replaying all (at most a third)`,
});
