import { A_DURATION, checkOptions, type Rule } from '../check.js';
import type { EntityId, Snapshot } from '../types/remotes.js';

/** The options of `createRecorder`. */
export interface RecorderOptions {
  /**
   * The most samples kept, of all entities together, at about 110 bytes each; then the oldest go. Too low, and no lap is
   * there twice to learn from. Default: 65,536, or 13 minutes of 8 entities at 10 Hz.
   */
  capacity?: number;
  /**
   * Samples of one entity that come sooner than this many ms after the last are skipped, so that it can be fed every
   * frame. Too high, and quick manoeuvres are lost. Default: 0, which keeps all.
   */
  interval?: number;
}

/** Keeps a game's latest snapshots, of any number of entities. */
export interface Recorder {
  /**
   * Copies a snapshot, which needs a `time` in ms. Returns false if it was skipped: unusable, too soon, or no later than
   * that entity's last. It never throws.
   */
  record(id: EntityId, snapshot: Snapshot & { time: number }): boolean;
  /** The number of samples held. */
  readonly size: number;
  /** All that is held, as a file for `ghostline compare` and `ghostline learn`. */
  toCsv(): string;
  /** Drops all that is held. */
  clear(): void;
}

const HEADER = '# ghostline-recording 1\ntime_ms,x,y,z,vx,vy,vz,qx,qy,qz,qw,angle,teleport,id\n';
/** Where each part starts in a row. A part that the snapshot lacks is NaN. */
const [POSITION, VELOCITY, QUATERNION, ANGLE, TELEPORT, ROW] = [1, 4, 7, 11, 12, 13];
const KEYS = ['x', 'y', 'z', 'w'];
const MOST_SAMPLES = 2 ** 20;
const LONGEST_ID = 64;

const RULES: Record<keyof RecorderOptions, Rule> = {
  capacity: [
    (value) => Number.isInteger(value) && Number(value) >= 2 && Number(value) <= MOST_SAMPLES,
    `a whole number from 2 to ${MOST_SAMPLES}`,
  ],
  interval: A_DURATION,
};

/** Copies a vector or a quaternion, as an object or an array. A vector may lack z. */
function copy(row: Float64Array, start: number, count: number, source: unknown): boolean {
  const parts = (source ?? {}) as Record<string | number, unknown>;
  for (let i = 0; i < count; i++) {
    const value = parts[i] ?? parts[KEYS[i]] ?? (i === 2 && count === 3 ? 0 : undefined);
    if (typeof value !== 'number' || !(Math.abs(value) <= 1e30)) {
      row.fill(Number.NaN, start, start + count);
      return false;
    }
    row[start + i] = value;
  }
  return true;
}

/** Ids may be players' own text: the apostrophe keeps a spreadsheet from running one as a formula. */
const idCell = (id: string): string =>
  `"${id
    .replace(/^(?=[=+\-@\t\r])/, "'")
    .replace(/\p{Cc}/gu, ' ')
    .replaceAll('"', '""')}"`;
const numberCell = (value: number): string => (Number.isNaN(value) ? '' : String(Number(value.toFixed(6))));

/**
 * Makes a recorder whose memory is fixed, so that a game can leave it on.
 *
 * @example
 * const recorder = createRecorder({ interval: 50 });
 * recorder.record(id, { time, position, velocity });
 * const file = new Blob([recorder.toCsv()], { type: 'text/csv' });
 */
export function createRecorder(options: RecorderOptions = {}): Recorder {
  checkOptions('createRecorder', options, RULES);
  const { capacity = 65_536, interval = 0 } = options;
  const rows = new Float64Array(capacity * ROW);
  const row = new Float64Array(ROW);
  const ids: string[] = [];
  /** The time of each entity's newest sample. An entity goes with that sample, so passing ids cannot pile up. */
  const newest = new Map<string, number>();
  let written = 0;

  return {
    record(entity: EntityId, snapshot: Snapshot & { time: number }): boolean {
      if (typeof entity !== 'string' && typeof entity !== 'number') return false;
      if (!Number.isFinite(snapshot?.time) || !copy(row, POSITION, 3, snapshot.position)) return false;
      const { time, velocity, rotation, teleport } = snapshot;
      const id = String(entity).slice(0, LONGEST_ID);
      const since = time - (newest.get(id) ?? Number.NEGATIVE_INFINITY);
      if (since <= 0 || (since < interval && !teleport)) return false;
      row[0] = time;
      copy(row, VELOCITY, 3, velocity);
      copy(row, QUATERNION, 4, rotation);
      row[ANGLE] = Number.isFinite(rotation) ? (rotation as number) : Number.NaN;
      row[TELEPORT] = teleport ? 1 : Number.NaN;

      const slot = written++ % capacity;
      if (newest.get(ids[slot]) === rows[slot * ROW]) newest.delete(ids[slot]);
      rows.set(row, slot * ROW);
      ids[slot] = id;
      newest.set(id, time);
      return true;
    },
    get size(): number {
      return ids.length;
    },
    toCsv(): string {
      const lines = ids.map((_, i) => {
        const slot = (written - ids.length + i) % capacity;
        return `${Array.from(rows.subarray(slot * ROW, (slot + 1) * ROW), numberCell)},${idCell(ids[slot])}\n`;
      });
      return HEADER + lines.join('');
    },
    clear(): void {
      written = 0;
      ids.length = 0;
      newest.clear();
    },
  };
}
