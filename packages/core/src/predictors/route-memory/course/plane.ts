import { addScaled, cross, dot, normalize, subtract, type Vec3, vec3 } from '../../../math/vector.js';
import type { Course } from '../../../types/course.js';

const planes = new WeakMap<Course, Vec3>();
const [from, to] = [vec3(), vec3()];

/** The normal of the plane in which a course mostly lies; zero for a straight one. */
export function planeOf(course: Course): Vec3 {
  const known = planes.get(course);
  if (known) return known;
  const { points } = course;
  const normal = vec3();
  for (let i = 2; i < points.length; i++) {
    const part = cross(from, subtract(from, points[i - 1], points[0]), subtract(to, points[i], points[0]));
    addScaled(normal, normal, part, dot(part, normal) < 0 ? -1 : 1);
  }
  normalize(normal, normal);
  planes.set(course, normal);
  return normal;
}
