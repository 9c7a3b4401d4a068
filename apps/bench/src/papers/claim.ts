import type { DriveSet } from '../drives.js';

/** What a claim can be measured on. */
export interface Evidence {
  /** The bot laps, then each recorded set of the data folder. */
  sets: readonly DriveSet[];
  /** The folder that holds `laps` and `links`, if one was given. */
  dataFolder: string | undefined;
}

export interface Finding {
  /** What it was measured on, such as a set's name. */
  on: string;
  /** The numbers compared, with their units, in a line. */
  measurements: string;
  holds: boolean;
}

export interface Claim {
  /** The paper that makes it, or the part of Ghostline that it is a target for. */
  source: string;
  statement: string;
  /** Whether it is Ghostline's own target. Only those fail the command. */
  isTarget: boolean;
  /** Returns no findings where the data that it needs is absent. */
  measure(evidence: Evidence): Finding[];
}
