import type { Course, Quat, Vec3 } from '@ghostline/core';
import { BOT_KINDS, recordBotLaps, TRACK_IDS } from '@ghostline/race-kit';

/** A car's true state, in ms and metres, with y up. It is also a valid snapshot. */
export interface Sample {
  time: number;
  position: Vec3;
  velocity: Vec3;
}

/** One car's laps of one track. */
export interface Drive {
  name: string;
  /** The same for drives of the same track. */
  track: string;
  samples: Sample[];
  /** One for each sample, if they were recorded. */
  rotations?: Quat[];
  /** It need not be whole. */
  laps: number;
  course: Course | undefined;
}

/** Drives whose figures are pooled: the bots', or one game's. */
export interface DriveSet {
  name: string;
  drives: Drive[];
}

const BOT_LAPS = 4;

export const endOf = ({ samples }: Drive): number => samples[samples.length - 1].time;

/** When the later laps begin, in ms: a fifth into the second lap. Undefined for a drive that has none. */
export const laterLapsFrom = (drive: Drive): number | undefined =>
  drive.laps >= 2 ? (1.2 * endOf(drive)) / drive.laps : undefined;

/** Every kind of bot on every track of the demo race. */
export function recordBots(): DriveSet {
  const drives = TRACK_IDS.flatMap((id) =>
    BOT_KINDS.map((bot): Drive => {
      const { track, frames } = recordBotLaps({ track: id, bot, laps: BOT_LAPS });
      const samples = frames.map(({ time, x, z, vx, vz }) => ({
        time,
        position: { x, y: 0, z },
        velocity: { x: vx, y: 0, z: vz },
      }));
      return { name: `${id}/${bot}`, track: id, samples, laps: BOT_LAPS, course: track.course };
    }),
  );
  return { name: 'bot laps', drives };
}
