import type { Guide } from '../predictors/route-memory/guide.js';
import type { Course } from './course.js';

/**
 * A course brings the code that drives it, so that a game with none does not ship that. That code works in the
 * workspace of its own copy of core, so the symbol is not shared with other copies.
 */
export const COURSE_GUIDE = Symbol();

export interface GuidedCourse extends Course {
  [COURSE_GUIDE]?(): Guide;
}
