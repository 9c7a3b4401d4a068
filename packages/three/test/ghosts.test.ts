import {
  BoxGeometry,
  Euler,
  Group,
  InstancedMesh,
  Matrix4,
  MeshBasicMaterial,
  Object3D,
  Quaternion,
  Raycaster,
  Scene,
  Vector3,
} from 'three';
import { describe, expect, test } from 'vitest';
import { createGhosts, createRemotes } from '../src/index.js';

const POSITION = new Vector3(101, 2, -3);
const ROTATION = new Quaternion().setFromEuler(new Euler(0.3, 1.1, -0.4));

/** Ghosts whose entity 'a' stands still at POSITION and ROTATION. */
function standing() {
  const ghosts = createGhosts({ clock: () => 0 });
  expect(ghosts.receive('a', { time: 0, position: POSITION, rotation: ROTATION })).toBe('accepted');
  return ghosts;
}

function expectPose(world, position = POSITION, rotation = ROTATION) {
  expect(new Vector3().setFromMatrixPosition(world).distanceTo(position)).toBeLessThan(1e-4);
  for (const axis of [new Vector3(0, 1, 0), new Vector3(0, 0, 1)]) {
    expect(axis.clone().transformDirection(world).distanceTo(axis.applyQuaternion(rotation))).toBeLessThan(1e-5);
  }
}

/** The object's world matrix as a renderer would find it. */
function rendered(object) {
  let root = object;
  while (root.parent) root = root.parent;
  root.updateMatrixWorld();
  return object.matrixWorld;
}

function awkwardGroup() {
  const group = new Group();
  group.position.set(5, -7, 11);
  group.rotation.set(0.5, -2, 0.9);
  group.scale.setScalar(3);
  return group;
}

describe('an Object3D', () => {
  test('takes the pose and keeps its scale', () => {
    const [ghosts, object] = [standing(), new Object3D()];
    object.scale.set(1, 2, 3);
    ghosts.bind('a', object);
    ghosts.update();
    expectPose(rendered(object));
    expect(object.scale.toArray()).toEqual([1, 2, 3]);
  });

  // Older versions of three have no pivot.
  test.runIf('pivot' in new Object3D()).each([
    ['no parent', () => new Scene(), 1],
    ['a half-turned parent', () => new Group().rotateY(Math.PI), 1],
    ['a moved, turned and scaled parent', awkwardGroup, 3],
    ['a parent with a pivot', () => Object.assign(awkwardGroup(), { pivot: new Vector3(1, 2, 3) }), 3],
  ])('with a pivot and %s, is where the same pose by hand would put it', (_, createParent, scale) => {
    const [ghosts, object, byHand] = [standing(), new Object3D(), new Object3D()];
    object.pivot = byHand.pivot = new Vector3(2, 0.5, -1);
    byHand.position.copy(POSITION);
    byHand.quaternion.copy(ROTATION);
    byHand.scale.setScalar(scale);
    createParent().add(object);
    ghosts.bind('a', object);
    ghosts.update();
    expectPose(rendered(object), new Vector3().setFromMatrixPosition(rendered(byHand)));
  });

  test('moves on performance.now() when there is no clock', () => {
    const [ghosts, object] = [createGhosts({ latency: 500, convergence: false }), new Object3D()];
    ghosts.bind(1, object);
    ghosts.receive(1, { position: [0, 0, 0], velocity: [10, 0, 0] });
    ghosts.update();
    expect(object.position.x).toBeGreaterThan(4);
  });

  test('stays at world 101 when moved under a parent at 100', () => {
    const [ghosts, object, parent] = [standing(), new Object3D(), new Group()];
    parent.position.x = 100;
    ghosts.bind('a', object);
    ghosts.update();
    parent.add(object);
    ghosts.update();
    expect(object.position.x).toBeCloseTo(1, 9);
    expectPose(rendered(object));
  });

  test.each([
    ['moved, turned and scaled since the last render', (parent) => parent.translateX(4).rotateZ(1)],
    ['mirrored', (parent) => parent.scale.set(2, 2, -2)],
    [
      'placed by its matrix alone',
      (parent) => {
        parent.matrixAutoUpdate = false;
        parent.matrix.makeRotationX(1).setPosition(9, 8, 7);
      },
    ],
    [
      'placed by its world matrix alone',
      (parent) => {
        parent.matrixWorldAutoUpdate = false;
        parent.matrixWorld.makeRotationX(1).setPosition(9, 8, 7);
      },
    ],
  ])('keeps its world pose under a parent that is %s', (_, change) => {
    const [ghosts, object, parent] = [standing(), new Object3D(), awkwardGroup()];
    new Scene().add(awkwardGroup().add(parent.add(object)));
    ghosts.bind('a', object);
    rendered(object);
    change(parent);
    ghosts.update();
    expectPose(rendered(object));
  });

  test('keeps its position under an uneven scale, and survives a scale of zero', () => {
    const [ghosts, object, parent] = [standing(), new Object3D(), awkwardGroup()];
    parent.add(object).scale.set(1, 4, 0.5);
    ghosts.bind('a', object);
    ghosts.update();
    expect(object.getWorldPosition(new Vector3()).distanceTo(POSITION)).toBeLessThan(1e-9);
    expect(object.quaternion.length()).toBeCloseTo(1, 12);
    const before = object.position.clone();
    parent.scale.setScalar(0);
    ghosts.update();
    expect(object.position).toEqual(before);
  });

  test('is right under a parent that is bound later, with matrixAutoUpdate off on both', () => {
    const [ghosts, rider, horse] = [standing(), new Object3D(), new Object3D()];
    horse.add(new Group().add(rider));
    rider.matrixAutoUpdate = horse.matrixAutoUpdate = false;
    ghosts.bind('a', rider);
    ghosts.bind('horse', horse);
    ghosts.receive('horse', { time: 0, position: [50, 0, 0], rotation: 1 });
    ghosts.update();
    expectPose(rendered(rider));
    expectPose(rendered(horse), new Vector3(50, 0, 0), new Quaternion().setFromEuler(new Euler(0, 1, 0)));
  });

  test('moves, with its child, when matrixWorldAutoUpdate is off', () => {
    const [ghosts, object, child] = [standing(), new Object3D(), new Object3D()];
    object.matrixWorldAutoUpdate = false;
    awkwardGroup().add(object.add(child));
    ghosts.bind('a', object);
    ghosts.update();
    expectPose(rendered(child));
  });

  test('keeps its own rotation when asked', () => {
    const [ghosts, object] = [standing(), new Object3D()];
    ghosts.bind('a', object, { rotation: false });
    ghosts.update();
    expectPose(rendered(object), POSITION, new Quaternion());
  });

  test('faces the way it travels as lookAt would', () => {
    const [ghosts, object] = [createGhosts({ clock: () => 0 }), new Object3D()];
    ghosts.bind('a', object);
    ghosts.receive('a', { time: 0, position: [0, 0, 0], velocity: [3, 0, -4] });
    ghosts.update();
    expect(object.getWorldDirection(new Vector3()).distanceTo(new Vector3(0.6, 0, -0.8))).toBeLessThan(1e-6);
  });

  test('is drawn at the raw prediction when its smoothing is off', () => {
    let now = 0;
    const ghosts = createGhosts({ clock: () => now });
    const unsmoothed = createRemotes({ convergence: false });
    const [raw, smooth] = [new Object3D(), new Object3D()];
    ghosts.configure('raw', { convergence: false });
    ghosts.bind('raw', raw);
    ghosts.bind('smooth', smooth);
    let hidden = 0;
    for (; now < 1000; now += 20) {
      const snapshot = { time: now, position: [now / 100, 0, now < 500 ? 0 : 0.5], velocity: [10, 0, 0] };
      for (const id of now % 100 ? [] : ['raw', 'smooth']) {
        ghosts.receive(id, snapshot);
        unsmoothed.receive(id, snapshot, now);
      }
      ghosts.update();
      unsmoothed.update(now);
      expect({ ...raw.position }).toEqual({ ...unsmoothed.pose('raw').position });
      expect({ ...smooth.position }).toEqual({ ...ghosts.pose('smooth').position });
      hidden = Math.max(hidden, raw.position.distanceTo(smooth.position));
    }
    expect(hidden).toBeGreaterThan(0.2);
  });
});

describe('an instance', () => {
  const instances = () => new InstancedMesh(new BoxGeometry(), new MeshBasicMaterial(), 3);
  function matrixAt(mesh, index) {
    const matrix = new Matrix4();
    mesh.getMatrixAt(index, matrix);
    return matrix;
  }

  test('takes a world pose, is uploaded, and leaves the others alone', () => {
    const [ghosts, mesh] = [standing(), instances()];
    awkwardGroup().add(mesh.translateY(4).rotateY(1));
    ghosts.bind('a', mesh, { instance: 1 });
    const { version } = mesh.instanceMatrix;
    ghosts.update();
    expectPose(matrixAt(mesh, 1).premultiply(rendered(mesh)));
    expect(mesh.instanceMatrix.version).toBeGreaterThan(version);
    expect([matrixAt(mesh, 0), matrixAt(mesh, 2)]).toEqual([new Matrix4(), new Matrix4()]);
  });

  test('keeps its scale through many frames, and takes a new one, even zero', () => {
    let now = 0;
    const [ghosts, mesh] = [createGhosts({ clock: () => now }), instances()];
    ghosts.bind('a', mesh, { instance: 0 });
    for (const scale of [new Vector3(1, 2, 3), new Vector3(), new Vector3(0.7, 0.7, 0.7)]) {
      mesh.setMatrixAt(0, new Matrix4().scale(scale));
      for (let frame = 0; frame < 5000; frame++, now += 16) {
        if (frame % 10 === 0) ghosts.receive('a', { time: now, position: POSITION, rotation: now / 700 });
        ghosts.update();
      }
      expect(new Vector3().setFromMatrixScale(matrixAt(mesh, 0)).distanceTo(scale)).toBeLessThan(5e-7);
    }
  });

  test('keeps its own rotation when asked', () => {
    const [ghosts, mesh] = [standing(), instances()];
    mesh.setMatrixAt(0, new Matrix4().makeRotationX(1));
    ghosts.bind('a', mesh, { instance: 0, rotation: false });
    ghosts.update();
    expectPose(matrixAt(mesh, 0), POSITION, new Quaternion().setFromEuler(new Euler(1, 0, 0)));
  });

  test('can be picked after leaving the bounds that three first computed', () => {
    const [ghosts, mesh] = [standing(), instances()];
    mesh.computeBoundingSphere();
    ghosts.bind('a', mesh, { instance: 2 });
    ghosts.update();
    const fromAbove = new Raycaster(POSITION.clone().setY(50), new Vector3(0, -1, 0));
    expect(fromAbove.intersectObject(mesh)[0]?.instanceId).toBe(2);
  });

  test('is unbound alone, or with all the others', () => {
    const [ghosts, mesh] = [standing(), instances()];
    for (const instance of [0, 1]) ghosts.bind('a', mesh, { instance });
    ghosts.unbind(mesh, { instance: 0 });
    ghosts.update();
    expect(matrixAt(mesh, 0)).toEqual(new Matrix4());
    expectPose(matrixAt(mesh, 1));
    ghosts.unbind(mesh);
    mesh.setMatrixAt(1, new Matrix4());
    ghosts.update();
    expect(matrixAt(mesh, 1)).toEqual(new Matrix4());
  });

  test('a bad binding names its cause', () => {
    const ghosts = standing();
    expect(() => ghosts.bind('a', instances(), { instance: 3 })).toThrow(/"instance".*from 0 to 2, but is 3/);
    expect(() => ghosts.bind('a', new Object3D(), { instance: 0 })).toThrow(/only with an InstancedMesh/);
    expect(() => ghosts.bind('a', { scene: new Group() })).toThrow(/must be an Object3D/);
    expect(() => ghosts.bind('a', new Object3D(), { rotate: false })).toThrow(/no option "rotate"/);
    expect(() => ghosts.bind(undefined, new Object3D())).toThrow(/id to bind must be a string or a number/);
  });
});
