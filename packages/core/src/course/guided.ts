import type { Guide } from '../predictors/route-memory/guide.js';
import type { Course } from './course.js';

/** A course brings the code that drives it, so that a game with none does not ship that. */
export const COURSE_GUIDE = Symbol();

export interface GuidedCourse extends Course {
  [COURSE_GUIDE](): Guide;
}
