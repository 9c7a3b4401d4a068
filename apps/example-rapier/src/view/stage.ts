import {
  Color,
  DirectionalLight,
  HemisphereLight,
  type Object3D,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from 'three';
import type { Team } from '../game/index.js';
import { COLOURS } from './colours.js';
import { createStadium } from './stadium.js';

export interface Stage {
  scene: Scene;
  draw(team: Team, car: Object3D | undefined, ball: Object3D | undefined, seconds: number): void;
}

/** The lit stadium, and a camera that faces the goal to attack and keeps both the car and the ball in view. */
export function createStage(canvas: HTMLCanvasElement): Stage {
  const renderer = new WebGLRenderer({ canvas, antialias: true });
  renderer.shadowMap.enabled = true;
  const camera = new PerspectiveCamera(50, 1, 1, 250);
  const light = new DirectionalLight('#ffffff', 2.2);
  // Nearly overhead, so that the ball's shadow shows where it will land.
  light.position.set(-4, 40, 6);
  light.castShadow = true;
  light.shadow.mapSize.set(1024, 1024);
  Object.assign(light.shadow.camera, { left: -42, right: 42, top: 42, bottom: -42 });
  const scene = new Scene().add(createStadium(), light, new HemisphereLight('#dfeaff', '#51705a', 1.5));
  scene.background = new Color(COLOURS.night);

  new ResizeObserver(() => {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
    camera.aspect = canvas.clientWidth / canvas.clientHeight;
    camera.updateProjectionMatrix();
  }).observe(canvas);

  const [focus, wanted] = [new Vector3(), new Vector3()];
  let distance = 50;
  return {
    scene,
    draw(team, car, ball, seconds): void {
      if (car && ball) {
        const ease = 1 - Math.exp(-4 * seconds);
        focus.lerp(wanted.lerpVectors(car.position, ball.position, 0.5).setY(0), ease);
        distance += (20 + 0.85 * car.position.distanceTo(ball.position) - distance) * ease;
      }
      camera.position.set(focus.x + (team === 'blue' ? -0.8 : 0.8) * distance, 0.6 * distance, focus.z);
      camera.lookAt(focus);
      renderer.render(scene, camera);
    },
  };
}
