import fc from 'fast-check';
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
  Vector3,
} from 'three';
import { expect, test } from 'vitest';
import { bindInstances, createGhosts, createRemotes } from '../src/index.js';

const POSITION = new Vector3(101, 2, -3);
const ROTATION = new Quaternion().setFromEuler(new Euler(0.3, 1.1, -0.4));
const SCALE = new Vector3(2, 3, 4);

/** A mesh of three instances, and ghosts in which 'a' and 7 stand still. */
function fleet() {
  const time = { now: 0 };
  const ghosts = createGhosts({ clock: () => time.now });
  ghosts.receive('a', { time: 0, position: POSITION, rotation: ROTATION });
  ghosts.receive(7, { time: 0, position: [-50, 0, 0] });
  const mesh = new InstancedMesh(new BoxGeometry().translate(0, 0.25, 0), new MeshBasicMaterial(), 3);
  for (const i of [0, 1, 2]) mesh.setMatrixAt(i, new Matrix4().scale(SCALE));
  function at(i) {
    const matrix = new Matrix4();
    mesh.getMatrixAt(i, matrix);
    return matrix;
  }
  const shown = () => [0, 1, 2].filter((i) => at(i).getMaxScaleOnAxis() > 1e-20);
  return { ghosts, mesh, time, at, shown };
}

function expectMatrix(actual, expected) {
  for (const [i, element] of expected.elements.entries()) expect(actual.elements[i]).toBeCloseTo(element, 3);
}

const posed = new Matrix4().compose(POSITION, ROTATION, SCALE);

test('each instance takes the pose of its id and keeps its scale, in one upload', () => {
  const { ghosts, mesh, at } = fleet();
  bindInstances(ghosts, [7, 'a', '7'], mesh);
  const { version } = mesh.instanceMatrix;
  ghosts.update();
  expectMatrix(at(1), posed);
  for (const i of [0, 2]) expectMatrix(at(i), new Matrix4().scale(SCALE).setPosition(-50, 0, 0));
  expect(mesh.instanceMatrix.version).toBe(version + 1);
});

test('under any turned, scaled or mirrored parent, the pose is the world one, as when binding one instance', () => {
  const angle = fc.integer({ min: -12, max: 12 }).map((step) => (step * Math.PI) / 12);
  const sign = fc.constantFrom(1, -1);
  const property = fc.property(fc.tuple(angle, angle, angle), fc.tuple(sign, sign, sign), (angles, signs) => {
    const [bulk, single] = [fleet(), fleet()];
    const parent = new Group().add(bulk.mesh, single.mesh);
    parent.position.set(5, -7, 11);
    parent.rotation.set(...angles);
    parent.scale.set(...signs).multiplyScalar(3);
    bindInstances(bulk.ghosts, ['a'], bulk.mesh);
    single.ghosts.bind('a', single.mesh, { instance: 0 });
    for (const { ghosts } of [bulk, single]) ghosts.update();
    parent.updateMatrixWorld();
    const expected = posed.clone().scale(new Vector3(3 * signs[0] * signs[1] * signs[2], 3, 3));
    for (const { mesh, at } of [bulk, single]) expectMatrix(at(0).premultiply(mesh.matrixWorld), expected);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('the position is exact under a sheared parent that is itself bound later, and a flat one is skipped', () => {
  const { ghosts, mesh, at } = fleet();
  const parent = new Group().add(mesh);
  parent.scale.set(1, 2, 5);
  mesh.rotation.set(0.5, -2, 0.9);
  bindInstances(ghosts, ['a'], mesh);
  ghosts.bind(7, parent);
  ghosts.update();
  parent.updateMatrixWorld();
  const before = at(0);
  expect(new Vector3().applyMatrix4(before).applyMatrix4(mesh.matrixWorld).distanceTo(POSITION)).toBeLessThan(1e-4);
  parent.scale.y = 0;
  ghosts.update();
  expect(at(0)).toEqual(before);
});

test('an instance is hidden while it has no entity, and comes back with its scale', () => {
  const { ghosts, mesh, at, shown } = fleet();
  const ids = [7, 'unknown'];
  bindInstances(ghosts, ids, mesh);
  ghosts.update();
  expect(shown()).toEqual([0]);
  ghosts.remove(7);
  ids.push('a', 'one too many');
  for (let i = 0; i < 5; i++) ghosts.update();
  expect(shown()).toEqual([2]);
  expectMatrix(at(2), posed);
  bindInstances(ghosts, ['a', null, undefined], mesh);
  ghosts.update();
  expect(shown()).toEqual([0]);
  expectMatrix(at(0), posed);
});

test('a scale does not drift, and the game may change it, to nothing too, shown or hidden', () => {
  const { ghosts, mesh, at, time, shown } = fleet();
  const ids = ['a'];
  bindInstances(ghosts, ids, mesh);
  for (time.now = 16; time.now < 50_000; time.now += 16) {
    ghosts.receive('a', { time: time.now, position: POSITION, rotation: time.now / 160 });
    ghosts.update();
  }
  expect(new Vector3().setFromMatrixScale(at(0)).distanceTo(SCALE)).toBeLessThan(5e-7);
  for (const [i, scale] of [0, 5, 1e-22].entries()) mesh.setMatrixAt(i, new Matrix4().makeScale(scale, scale, scale));
  ghosts.update();
  expect(shown()).toEqual([]);
  ids.push('a', 'a');
  ghosts.update();
  expect(shown()).toEqual([1]);
  expect(at(1).getMaxScaleOnAxis()).toBeCloseTo(5, 5);
});

test('with no rotation, only the position is written', () => {
  const { ghosts, mesh, at } = fleet();
  mesh.setMatrixAt(0, new Matrix4().makeRotationZ(1));
  const ids = [];
  bindInstances(ghosts, ids, mesh, { rotation: false });
  ghosts.update();
  ids.push('a');
  ghosts.update();
  expectMatrix(at(0), new Matrix4().makeRotationZ(1).setPosition(POSITION));
});

test('the bounds hold every shown vertex and shrink again, and rays hit only what is shown', () => {
  const { ghosts, mesh, at } = fleet();
  const hits = (x, z) => new Raycaster(new Vector3(x, 50, z), new Vector3(0, -1, 0)).intersectObject(mesh);
  mesh.computeBoundingSphere();
  bindInstances(ghosts, ['a', 7], mesh);
  function expectHeld(i) {
    const { position } = mesh.geometry.attributes;
    for (let vertex = 0; vertex < position.count; vertex++) {
      const point = new Vector3().fromBufferAttribute(position, vertex).applyMatrix4(at(i));
      expect(mesh.boundingSphere.containsPoint(point)).toBe(true);
    }
  }
  ghosts.update();
  for (const i of [0, 1]) expectHeld(i);
  expect([hits(101, -3)[0].instanceId, hits(-50.1, 0.2)[0].instanceId, hits(0.1, 0.2)]).toEqual([0, 1, []]);
  ghosts.remove(7);
  ghosts.update();
  expectHeld(0);
  expect(mesh.boundingSphere.radius).toBeLessThan(5);
  ghosts.remove('a');
  ghosts.update();
  expect(mesh.boundingSphere.radius).toBe(0);
});

test.each(['unbind', 'clear'])('it replaces single instances, and %s ends it', (verb) => {
  const { ghosts, mesh, at } = fleet();
  ghosts.bind(7, mesh, { instance: 0 });
  bindInstances(ghosts, ['a'], mesh);
  for (const single of [() => ghosts.bind(7, mesh, { instance: 1 }), () => ghosts.unbind(mesh, { instance: 0 })]) {
    expect(single).toThrow(/"instance" must be left out after bindInstances/);
  }
  ghosts.update();
  ghosts[verb](mesh);
  const { version } = mesh.instanceMatrix;
  ghosts.update();
  expect(mesh.instanceMatrix.version).toBe(version);
  expectMatrix(at(0), posed);
});

test('bad input is named, and leaves the binding as it was', () => {
  const { ghosts, mesh, at } = fleet();
  bindInstances(ghosts, ['a'], mesh);
  expect(() => bindInstances(createRemotes(), [], mesh)).toThrow(/must be what createGhosts returned/);
  expect(() => bindInstances(ghosts, [], new Object3D())).toThrow(/must be an InstancedMesh/);
  expect(() => bindInstances(ghosts, new Set(), mesh)).toThrow(/the ids to bind must be an array/);
  expect(() => bindInstances(ghosts, [1, 2, 3, 4], mesh)).toThrow(/at most the mesh's 3 instances, but is 4/);
  expect(() => bindInstances(ghosts, [1, { id: 2 }], mesh)).toThrow(/the id at index 1 must be a string/);
  expect(() => bindInstances(ghosts, [], mesh, { instance: 0 })).toThrow(/bindInstances has no option "instance"/);
  ghosts.update();
  expectMatrix(at(0), posed);
});
