import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  Group,
  IcosahedronGeometry,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
} from 'three';
import { BALL_RADIUS, CAR, kindOf, SHOT_RADIUS, type Team, teamOf } from '../game/index.js';
import { COLOURS } from './colours.js';

const paint = (color: string): Material => new MeshLambertMaterial({ color, flatShading: true });
const glow = (color: string): Material => new MeshBasicMaterial({ color });

function part(geometry: BufferGeometry, material: Material, x = 0, y = 0, z = 0): Mesh {
  const mesh = new Mesh(geometry, material);
  mesh.position.set(x, y, z);
  mesh.castShadow = true;
  return mesh;
}

function buildCar(team: Team): Object3D {
  const [body, dark] = [paint(COLOURS[team]), paint('#1a2230')];
  const wheel = new CylinderGeometry(0.42, 0.42, 0.36, 12).rotateZ(Math.PI / 2);
  const car = new Group().add(
    part(new BoxGeometry(1.8 * CAR.x, 0.45, 2 * CAR.z), body),
    part(new BoxGeometry(1.25, 0.36, 1.3), dark, 0, 0.38, -0.1),
    part(new BoxGeometry(1.27, 0.06, 0.9), body, 0, 0.58, -0.25),
    part(new BoxGeometry(1.9, 0.08, 0.4), body, 0, 0.62, -1.35),
  );
  for (const side of [-1, 1]) {
    for (const z of [-0.95, 0.95]) car.add(part(wheel, dark, 0.8 * side, -0.13, z));
    car.add(part(new BoxGeometry(0.08, 0.4, 0.2), dark, 0.55 * side, 0.4, -1.35));
    car.add(part(new BoxGeometry(0.4, 0.14, 0.06), glow('#fffbe0'), 0.5 * side, 0.05, CAR.z));
    car.add(part(new BoxGeometry(0.4, 0.14, 0.06), glow('#ff3040'), 0.5 * side, 0.05, -CAR.z));
  }
  return car;
}

/** Its patches show its spin. */
const buildBall = (): Object3D =>
  new Group().add(
    part(new IcosahedronGeometry(BALL_RADIUS, 3), paint('#ffffff')),
    ...cornersOf(new IcosahedronGeometry(0.9 * BALL_RADIUS)).map(([x, y, z]) => {
      const patch = part(new CylinderGeometry(0.36, 0.36, 0.26, 5).rotateX(Math.PI / 2), paint('#222a38'), x, y, z);
      patch.lookAt(0, 0, 0);
      return patch;
    }),
  );

function cornersOf(geometry: BufferGeometry): number[][] {
  const { position } = geometry.attributes;
  const all = Array.from({ length: position.count }, (_, i) => [position.getX(i), position.getY(i), position.getZ(i)]);
  return [...new Map(all.map((corner) => [corner.map((each) => Math.round(100 * each)).join(), corner])).values()];
}

const buildShot = (team: Team): Object3D => part(new IcosahedronGeometry(1.3 * SHOT_RADIUS, 1), glow(COLOURS[team]));

// Clones share their geometry and materials, so a despawn has nothing to dispose of.
const BALL = buildBall();
const MODELS = {
  blue: { ball: BALL, car: buildCar('blue'), shot: buildShot('blue') },
  orange: { ball: BALL, car: buildCar('orange'), shot: buildShot('orange') },
};

export const createModel = (id: string): Object3D => MODELS[teamOf(id)][kindOf(id)].clone();
