export const BOT_KINDS = ['ace', 'cruiser', 'charger', 'rookie'] as const;
export type BotKind = (typeof BOT_KINDS)[number];

/** `'late'` misses a braking point, `'lift'` comes off the throttle, and `'swerve'` jerks the wheel. */
export type Mistake = 'late' | 'lift' | 'swerve';

export interface Style {
  /** `'racing'` straightens the bends, and `'inside'` takes the shortest way. */
  line: 'racing' | 'inside';
  /** The share of the road's width that the line uses: 0 is the centre line. */
  reach: number;
  /** The sideways and braking accelerations that it plans on, in m/s². */
  cornering: number;
  braking: number;
  /** In m/s. */
  topSpeed: number;
  /** How far it strays from its line, in metres, and from its pace, as a share. */
  wander: number;
  unevenness: number;
  /** It steers as if with keys: fully or not at all. */
  keys: boolean;
  mistakes: readonly Mistake[];
  secondsPerMistake: number;
}

export const STYLES: Record<BotKind, Style> = {
  ace: {
    line: 'racing',
    reach: 0.72,
    cornering: 19,
    braking: 21,
    topSpeed: 50,
    wander: 0.8,
    unevenness: 0.05,
    keys: false,
    mistakes: ['lift'],
    secondsPerMistake: 60,
  },
  cruiser: {
    line: 'racing',
    reach: 0.2,
    cornering: 17,
    braking: 12,
    topSpeed: 36,
    wander: 1.5,
    unevenness: 0.07,
    keys: false,
    mistakes: ['lift'],
    secondsPerMistake: 25,
  },
  charger: {
    line: 'inside',
    reach: 0.65,
    cornering: 22,
    braking: 25,
    topSpeed: 50,
    wander: 1.3,
    unevenness: 0.08,
    keys: false,
    mistakes: ['late', 'late', 'swerve'],
    secondsPerMistake: 12,
  },
  rookie: {
    line: 'inside',
    reach: 0.3,
    cornering: 15,
    braking: 15,
    topSpeed: 39,
    wander: 2.8,
    unevenness: 0.14,
    keys: true,
    mistakes: ['late', 'lift', 'swerve'],
    secondsPerMistake: 9,
  },
};
