import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { describe, expect, test } from 'vitest';
import { createGhosts, GhostBehavior } from '../src/index.js';
import { countObservers, createWorld, expectPose, makeAwkward, POSITION, ROTATION, standing } from './world.js';

/** As the glTF loader leaves a model's root in a left-handed scene. */
function gltfRoot(scene) {
  const root = new TransformNode('__root__', scene);
  root.rotationQuaternion = new Quaternion(0, 1, 0, 0);
  root.scaling.z = -1;
  return root;
}

describe('a node', () => {
  test('is placed by a render alone, and keeps its scaling', () => {
    const { ghosts, node, frame } = standing();
    node.scaling.set(2, 3, 4);
    ghosts.bind('a', node);
    frame();
    expectPose(node.getWorldMatrix());
    expect(node.scaling.asArray()).toEqual([2, 3, 4]);
  });

  test('is placed before a camera that follows it looks', () => {
    const { ghosts, node, camera, frame } = standing();
    camera.lockedTarget = node;
    ghosts.bind('a', node);
    frame();
    const toNode = POSITION.subtract(camera.position).normalize();
    expect(Vector3.Distance(camera.getDirection(Vector3.Forward()), toNode)).toBeLessThan(1e-3);
  });

  test('still turns after the game assigns its rotation, unless told not to', () => {
    const { ghosts, node, frame } = standing();
    ghosts.bind('a', node);
    frame();
    node.rotation = new Vector3(0, 2, 0);
    expect(node.rotationQuaternion).toBeNull();
    frame();
    expectPose(node.getWorldMatrix());
    ghosts.bind('a', node, { rotation: false });
    node.rotation = new Vector3(0, 2, 0);
    frame();
    expectPose(node.getWorldMatrix(), POSITION, Quaternion.FromEulerAngles(0, 2, 0));
  });

  test('is left facing the same way by unbind, and turns by rotation again', () => {
    const { ghosts, node, frame } = standing();
    ghosts.bind('a', node);
    frame();
    ghosts.bind('a', node);
    frame();
    ghosts.unbind(node);
    expectPose(node.computeWorldMatrix(true));
    node.rotation.setAll(0).y = 2.5;
    expectPose(node.computeWorldMatrix(true), POSITION, Quaternion.FromEulerAngles(0, 2.5, 0));
  });

  test('keeps a quaternion of its own after unbind', () => {
    const { ghosts, node, frame } = standing();
    const own = Quaternion.Identity();
    node.rotationQuaternion = own;
    ghosts.bind('a', node);
    frame();
    ghosts.unbind(node);
    expect(node.rotationQuaternion).toBe(own);
  });

  test.each(['onAfterAnimationsObservable', 'onBeforeRenderObservable'])(
    'is drawn on its pose, with its bound child, when an ancestor moves in %s',
    (observable) => {
      const { scene, ghosts, frame } = standing();
      const [root, parent] = [makeAwkward(new TransformNode('root', scene)), new TransformNode('parent', scene)];
      const [mesh, child] = [CreateBox('mesh', {}, scene), CreateBox('child', {}, scene)];
      [parent.parent, mesh.parent, child.parent] = [root, parent, mesh];
      ghosts.bind('a', child);
      ghosts.bind('a', mesh);
      scene[observable].add(() => {
        root.position.x += 1;
        root.rotation.y += 0.1;
      });
      const drawn = [];
      scene.onAfterActiveMeshesEvaluationObservable.add(() => {
        drawn.push(mesh.worldMatrixFromCache.clone(), child.worldMatrixFromCache.clone());
      });
      frame(3);
      expect(drawn).toHaveLength(6);
      for (const world of drawn) expectPose(world);
    },
  );

  test('is back on its pose when a camera looks, though its parent has just been animated', () => {
    const { scene, camera, ghosts, node, frame } = standing();
    node.parent = new TransformNode('parent', scene);
    ghosts.bind('a', node);
    scene.onBeforeAnimationsObservable.add(() => {
      node.parent.position.x += 1;
    });
    const seen = [];
    camera.onAfterCheckInputsObservable.add(() => seen.push(node.computeWorldMatrix(true).clone()));
    frame(2);
    expectPose(seen[1]);
  });

  test('keeps what the game adds later in the frame, if its own parent is still', () => {
    const { scene, ghosts, node, frame } = standing();
    const other = new TransformNode('other', scene);
    other.parent = new TransformNode('parent', scene);
    ghosts.bind('a', node);
    ghosts.bind('a', other);
    scene.onBeforeRenderObservable.add(() => {
      other.parent.position.x += 1;
      node.position.y += 5;
    });
    frame(2);
    expect(node.position.y).toBe(POSITION.y + 5);
  });

  test.each([false, true])('with a pivot, is where the pose by hand would put it (with a parent: %s)', (hasParent) => {
    const { scene, ghosts, node, frame } = standing();
    const byHand = new TransformNode('by hand', scene);
    [byHand.position, byHand.rotationQuaternion] = [POSITION, ROTATION];
    if (hasParent) {
      node.parent = makeAwkward(new TransformNode('parent', scene));
      byHand.scaling.setAll(3);
    }
    for (const each of [node, byHand]) each.setPivotPoint(new Vector3(2, 0.5, -1));
    ghosts.bind('a', node);
    frame();
    expectPose(node.computeWorldMatrix(true), byHand.computeWorldMatrix(true).getTranslation());
  });

  test('takes one angle as rotation.y does', () => {
    const { ghosts, node, frame } = standing();
    ghosts.receive('b', { time: 0, position: POSITION, rotation: 0.7 });
    ghosts.bind('b', node);
    frame();
    expectPose(node.getWorldMatrix(), POSITION, Quaternion.FromEulerAngles(0, 0.7, 0));
  });

  test('moves with a frozen world matrix', () => {
    const { scene, ghosts, frame } = standing();
    const mesh = CreateBox('box', {}, scene).freezeWorldMatrix();
    ghosts.bind('a', mesh, { rotation: false });
    frame();
    expectPose(mesh.getWorldMatrix(), POSITION, Quaternion.Identity());
  });

  test('keeps its world pose under a parent that is swapped, moved, mirrored or bound', () => {
    const { scene, ghosts, node, frame } = standing();
    const parent = makeAwkward(new TransformNode('parent', scene));
    ghosts.bind('a', node);
    ghosts.receive('b', { time: 0, position: [9, 8, 7], rotation: 2 });
    for (const change of [
      () => node.setParent(parent),
      () => parent.position.set(100, 0, 0),
      () => Object.assign(parent, { parent: gltfRoot(scene) }),
      () => ghosts.bind('b', parent),
    ]) {
      change();
      frame();
      expectPose(node.getWorldMatrix());
    }
  });

  test('stays finite under a parent scaled to nothing', () => {
    const { scene, ghosts, node, frame } = standing();
    node.parent = new TransformNode('parent', scene);
    node.parent.scaling.setAll(0);
    ghosts.bind('a', node);
    frame();
    expect(node.position.asArray()).toEqual([0, 0, 0]);
  });

  test('faces forward when it is the root of a glTF model', () => {
    const { scene, ghosts, frame } = standing();
    const root = gltfRoot(scene);
    ghosts.bind('a', root);
    frame();
    expectPose(root.getWorldMatrix());
  });
});

describe('handedness', () => {
  /** Where a car is on screen, and where its nose is, for an eye at the origin that looks along +z. */
  function onScreen(isRightHanded, handedness) {
    const { scene, ghosts, frame } = createWorld({ handedness });
    scene.useRightHandedSystem = isRightHanded;
    scene.activeCamera = new FreeCamera('eye', Vector3.Zero(), scene);
    scene.activeCamera.setTarget(new Vector3(0, 0, 1));
    const node = new TransformNode('car', scene);
    ghosts.receive('a', { time: 0, position: [3, 1, 20], rotation: ROTATION });
    ghosts.bind('a', node);
    frame();
    const pose = ghosts.pose('a').position;
    const mapped = Vector3.TransformCoordinates(new Vector3(pose.x, pose.y, pose.z), ghosts.sceneMatrix);
    expect(mapped.equalsWithEpsilon(node.position)).toBe(true);
    const toScreen = node.getWorldMatrix().multiply(scene.getTransformMatrix());
    return [Vector3.Zero(), Vector3.Forward(), Vector3.Up()].flatMap((point) => {
      const { x, y } = Vector3.TransformCoordinates(point, toScreen);
      return [x, y];
    });
  }
  const near = (values) => values.map((value) => expect.closeTo(value, 3));

  test('by default, the same numbers draw mirror images in the two kinds of scene', () => {
    expect(onScreen(false)).toEqual(near(onScreen(true).map((value, i) => (i % 2 ? value : -value))));
    expect(onScreen(false)[0]).toBeGreaterThan(0.05);
  });

  test.each(['left', 'right'])('%s-handed data looks the same in both', (handedness) => {
    const native = near(onScreen(handedness === 'right'));
    expect(onScreen(false, handedness)).toEqual(native);
    expect(onScreen(true, handedness)).toEqual(native);
  });
});

describe('GhostBehavior', () => {
  test('follows while attached', () => {
    const { ghosts, node, frame } = standing();
    const behavior = new GhostBehavior(ghosts, 'a');
    node.addBehavior(behavior);
    frame();
    expectPose(node.getWorldMatrix());
    expect(node.getBehaviorByName('Ghost').attachedNode).toBe(node);
    node.removeBehavior(behavior).position.setAll(0);
    frame();
    expect([node.position.x, behavior.attachedNode]).toEqual([0, null]);
  });

  test('waits for a loading scene, unless attached at once', () => {
    const { scene, ghosts, node, frame } = standing();
    const [eager, doomed] = [new TransformNode('eager', scene), new TransformNode('doomed', scene)];
    scene.addPendingData('model');
    node.addBehavior(new GhostBehavior(ghosts, 'a'));
    eager.addBehavior(new GhostBehavior(ghosts, 'a'), true);
    doomed.addBehavior(new GhostBehavior(ghosts, 'a')).dispose();
    frame();
    expect([node.position.x, eager.position.x]).toEqual([0, 101]);
    scene.removePendingData('model');
    frame();
    expect([node.position.x, doomed.position.x]).toEqual([101, 0]);
  });

  test('replaces an earlier one, whose removal then changes nothing', () => {
    const { ghosts, node, frame } = standing();
    const [first, second] = [new GhostBehavior(ghosts, 'b'), new GhostBehavior(ghosts, 'a')];
    node.addBehavior(first).addBehavior(second).removeBehavior(first);
    frame();
    expectPose(node.getWorldMatrix());
    expect(node.behaviors).toEqual([second]);
  });
});

describe('clean-up', () => {
  test('a disposed node is let go, and its entity stays', () => {
    const { ghosts, node, frame } = standing();
    ghosts.bind('a', node);
    node.dispose();
    frame();
    expect([node.position.x, ghosts.ids()]).toEqual([0, ['a']]);
  });

  test.each([
    ['unbind', (ghosts, node) => ghosts.unbind(node)],
    ['remove', (ghosts) => ghosts.remove('a')],
    ['clear', (ghosts) => ghosts.clear()],
    ['dispose', (ghosts) => ghosts.dispose()],
  ])('%s leaves no observer on the node', async (_, end) => {
    const { ghosts, node } = standing();
    ghosts.bind('b', node);
    ghosts.bind('a', node);
    expect(await countObservers(node.onDisposeObservable)).toEqual([1]);
    end(ghosts, node);
    expect(await countObservers(node.onDisposeObservable)).toEqual([0]);
  });

  test('dispose leaves no observer on the scene', async () => {
    const { scene } = createWorld();
    const count = () => countObservers(scene.onBeforeAnimationsObservable, scene.onDisposeObservable);
    const before = await count();
    createGhosts(scene).dispose();
    expect(await count()).toEqual(before);
  });

  test('disposing the scene disposes each of its ghosts', () => {
    const { scene, ghosts } = standing();
    const second = createGhosts(scene);
    second.receive('b', { position: [0, 0, 0] });
    scene.dispose();
    expect([ghosts.ids(), second.ids()]).toEqual([[], []]);
  });
});

test('a mistake is named', () => {
  const { scene, camera, ghosts, node } = standing();
  expect(() => createGhosts({ latency: 80 })).toThrow(/the scene must be a Scene/);
  expect(() => createGhosts(scene, { handedness: 'rh' })).toThrow(/"handedness" must be "left" or "right"/);
  expect(() => createGhosts(scene, { latancy: 1 })).toThrow(/no option "latancy"/);
  expect(() => ghosts.bind('a', camera)).toThrow(/must be a TransformNode/);
  expect(() => ghosts.bind('a', undefined)).toThrow(/must be a TransformNode/);
  // This file does not import the thin instance methods.
  expect(() => ghosts.bind('a', CreateBox('box', {}, scene), { instance: 0 })).toThrow(/thinInstanceMesh\.js/);
  node.dispose();
  expect(() => ghosts.bind('a', node)).toThrow(/not disposed/);
  const gone = new Scene(scene.getEngine());
  gone.dispose();
  expect(() => createGhosts(gone)).toThrow(/not disposed/);
});
