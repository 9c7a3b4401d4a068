// Notes forecasts, and grades them when the snapshots for their moment have arrived.

import { motion } from '../../math/hermite.js';
import { uptake } from '../../math/scalar.js';
import { addScaled, length, load, store, subtract, vec3 } from '../../math/vector.js';
import { FLOOR, INDEPENDENCE, lesson, NOTES, SECONDS } from './fit.js';
import { fitness, type Panel, type Studies } from './panel.js';
import { Most, Now, Standing, standingOf } from './places.js';
import { isLeadShort, position, velocity } from './present.js';
import { gradeLine } from './safety-net.js';
import { kept, work } from './workspace.js';

/** Blame is kept over this many seconds. */
export const RECORD_LIFE = 10;
/** Smoothing keeps a forecast on screen a little beyond its lead. In seconds, like the least time between notes. */
export const SMOOTHING_LAG = 0.03;
const NOTE_SPACING = 0.28;
/** A newcomer has the most to learn, so its first notes come closer together. */
const EARLY_SPACING = 0.06;
const EARLY_NOTES = 100;

/** A note holds the time that it is for, its lead, the seconds since the one before, and its floor; then positions. */
const AHEAD = 1;
const SINCE = 2;
const LEAST_MISS = 3;
const BY_LINE = 4;
const BY_MIX = 7;
const BY_GUIDE = 10;
const NOTE = BY_GUIDE + 3 * Most.Guides;

/** An entity with no studies has one note out at a time. */
const ONLY_NOTE = kept(NOTE, Infinity);
const NOTED_AT = kept(1, -Infinity);
const NOTED = kept();

const truth = motion();
const miss = vec3();

export const createNotes = (): Float64Array => new Float64Array(NOTES * NOTE).fill(Infinity);

const notesOf = (studies: Studies | undefined): Float64Array => studies?.notes ?? work;
const placeOf = (studies: Studies | undefined, slot: number): number => (studies ? slot * NOTE : ONLY_NOTE);

export function dropNotes({ studies }: Panel): void {
  studies?.notes.fill(Infinity);
  work[ONLY_NOTE] = Infinity;
  work[NOTED_AT] = -Infinity;
}

/** Notes come often at a short lead, so a guide that has no share is tried in only one of three. */
export const mayBenchedRest = (): boolean =>
  isLeadShort() && work[NOTED] > (work[Now.IsSparing] ? 3 : EARLY_NOTES) && work[NOTED] % 3 > 0;

/** Begins a note of the newest snapshot's forecasts, if one is due. Returns its slot, or −1. */
export function openNote({ studies }: Panel): number {
  const seconds = (work[Now.Time] - work[NOTED_AT]) / 1000;
  const spacing = Math.max(work[NOTED] < EARLY_NOTES ? EARLY_SPACING : NOTE_SPACING, work[Now.Lead] / (NOTES - 1));
  if (work[Now.Speed] === 0 || seconds < spacing) return -1;
  const notes = notesOf(studies);
  for (let slot = 0; slot < (studies ? NOTES : 1); slot++) {
    const at = placeOf(studies, slot);
    if (notes[at] < Infinity) continue;
    const ahead = work[Now.Lead] + SMOOTHING_LAG;
    work[NOTED_AT] = work[Now.Time];
    work[NOTED]++;
    notes[at] = work[Now.Time] + ahead * 1000;
    notes[at + AHEAD] = ahead;
    notes[at + SINCE] = Math.min(seconds, 1);
    notes[at + LEAST_MISS] = work[Now.Speed] * ahead * 1e-4;
    store(notes, at + BY_LINE, addScaled(miss, position, velocity, ahead));
    // A guide that does not fit leaves its place empty.
    for (let i = BY_GUIDE; i < NOTE; i += 3) notes[at + i] = Number.NaN;
    return slot;
  }
  return -1;
}

/** Notes the position at `from[at]` as the forecast of a guide or, for the guide −1, of their mix. */
export function notePosition({ studies }: Panel, slot: number, guide: number, from: Float64Array, at: number): void {
  const notes = notesOf(studies);
  for (let i = 0; i < 3; i++) notes[placeOf(studies, slot) + BY_GUIDE + 3 * guide + i] = from[at + i];
}

/** Leaves the vector in `miss`. */
const missOf = (notes: Float64Array, at: number): number =>
  length(subtract(miss, truth.position, load(miss, notes, at)));

export function gradeNotes({ history, guides, school, studies }: Panel): void {
  const notes = notesOf(studies);
  for (let slot = 0; slot < (studies ? NOTES : 1); slot++) {
    const at = placeOf(studies, slot);
    if (notes[at] > work[Now.Time]) continue;
    const isKnown = history.sample(notes[at], truth);
    notes[at] = Infinity;
    if (!isKnown) continue;
    const seconds = notes[at + SINCE];
    const floor = notes[at + LEAST_MISS];
    const keep = 1 - uptake(seconds, RECORD_LIFE);
    lesson[SECONDS] = seconds;
    lesson[FLOOR] = floor;
    // Forecasts whose spans overlap miss alike.
    lesson[INDEPENDENCE] = Math.min(1, seconds / notes[at + AHEAD]);
    gradeLine(missOf(notes, at + BY_MIX), missOf(notes, at + BY_LINE));
    const rivalMiss = missOf(notes, at + BY_GUIDE);
    for (let g = 0; g < guides.length; g++) {
      const standing = standingOf(g);
      const missed = missOf(notes, at + BY_GUIDE + 3 * g);
      // Each occasion counts alike, so that one wrong fork does not discredit a guide for long.
      const blame = (missed + floor) / (missed + rivalMiss + 2 * floor);
      // A guide that only sat this one out keeps its record as it is.
      if (blame >= 0 || fitness[g] === 0) {
        work[standing + Standing.Blame] = work[standing + Standing.Blame] * keep + (blame >= 0 ? blame * seconds : 0);
        work[standing + Standing.BlameSeconds] =
          work[standing + Standing.BlameSeconds] * keep + (blame >= 0 ? seconds : 0);
      }
      store(lesson, 0, miss);
      if (!(studies && missed < Infinity)) continue;
      studies.fits[g].learn(slot, guides[g]);
      school.learnFrom(studies.fits[g], g);
    }
  }
}
