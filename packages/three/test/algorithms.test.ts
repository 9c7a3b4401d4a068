import { Object3D, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import {
  createCourse,
  createGhosts,
  cubicSpline,
  deadReckoning,
  exponential,
  linear,
  razor,
  sigmoid,
  velocityBlending,
} from '../src/index.js';

const RADIUS = 60;
const pointAt = (angle) => new Vector3(RADIUS * Math.sin(angle), 0, RADIUS * Math.cos(angle));
const tangentAt = (angle) => new Vector3(Math.cos(angle), 0, -Math.sin(angle));
const points = Array.from({ length: 120 }, (_, i) => pointAt((i * Math.PI) / 60));
const course = createCourse(points, { closed: true });

describe.each([
  ['razor', razor()],
  ['deadReckoning', deadReckoning({ algorithm: 7 })],
])('%s', (_, predictor) => {
  const convergences = [linear(), cubicSpline(), velocityBlending(), exponential(), sigmoid()];
  test.each(convergences)(
    'with $name drives an object round a bend, a second ahead of its snapshots',
    (convergence) => {
      let now = 0;
      const ghosts = createGhosts({ clock: () => now, predictor, convergence, course });
      const car = new Object3D();
      ghosts.bind('car', car);
      for (let time = 0; time <= 5000; time += 100) {
        now = time + 1000;
        const velocity = tangentAt(time / 2000).multiplyScalar(RADIUS / 2);
        ghosts.receive('car', { time, position: pointAt(time / 2000), velocity, angularVelocity: 0.5 });
        ghosts.update();
      }
      expect(car.position.distanceTo(pointAt(now / 2000))).toBeLessThan(0.2);
      expect(car.getWorldDirection(new Vector3()).angleTo(tangentAt(now / 2000))).toBeLessThan(0.2);
    },
  );
});
