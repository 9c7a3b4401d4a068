import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Observable, Observer } from '@babylonjs/core/Misc/observable.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { EntityId, Pose, Receipt, Snapshot } from '@ghostline/core';
import {
  type Adapter,
  type BaseGhosts,
  type BaseInterpolatedGhosts,
  type InterpolatedGhostsOptions as BaseInterpolatedOptions,
  type GhostsOptions as BaseOptions,
  createAdapter,
  createInterpolatedAdapter,
  type Engine,
} from '@ghostline/core/adapter';
import { checkBindOptions, demand } from '@ghostline/core/internal/check';
import { internalsOf } from '@ghostline/core/internal/instances';
import { Bodies, type Bound } from './havok/index.js';
import { Spaces } from './spaces.js';
import { instanceWriter, nodeWriter, refreshInstances } from './writers.js';

/** The options of `createGhosts`. */
export interface GhostsOptions extends BaseOptions {
  /** That of the snapshots. If the scene's is the other, x is negated for drawing. Default: the scene's. */
  handedness?: 'left' | 'right';
}

/** The options of `createInterpolatedGhosts`. */
export interface InterpolatedGhostsOptions extends BaseInterpolatedOptions, Pick<GhostsOptions, 'handedness'> {}

/** The options of `bind`. */
export interface BindOptions {
  /** The index of the one thin instance of a `Mesh` to move. Default: none, so the node itself moves. */
  instance?: number;
  /** `false` leaves the rotation alone, as for a name tag. Default: true. */
  rotation?: boolean;
}

/** Remote entities, and the nodes that follow them. The scene calls `update`. */
export interface Ghosts<Data = unknown> extends BaseGhosts<Data> {
  /** The scene whose nodes it moves. */
  readonly scene: Scene;
  /** Takes a point from the snapshots' space into the scene's, and also back. The identity, unless they differ. */
  readonly sceneMatrix: Matrix;
  /** From the entity's first snapshot on, each render gives the node its world pose. The scaling is left alone. */
  bind(id: EntityId, node: TransformNode, options?: BindOptions): void;
  /** Leaves one instance where it is or, with none given, the node and all its instances. */
  unbind(node: TransformNode, options?: Pick<BindOptions, 'instance'>): void;
  /** As `clear`, and also forgets the routes and lets go of the scene until the next use. Disposing the scene calls it. */
  dispose(): void;
}

/** Remote entities that are only interpolated, and the nodes that follow them. The scene calls `update`. */
export interface InterpolatedGhosts<Data = unknown>
  extends BaseInterpolatedGhosts<Data>,
    Pick<Ghosts, 'scene' | 'sceneMatrix' | 'bind' | 'unbind'> {}

const ENGINE: Engine<Node> = { now: () => performance.now(), parentOf: (node) => node.parent };

/** Ghosts carry their `SceneInternals` under this key, for `bindInstances`. */
export const SCENE_INTERNALS: unique symbol = Symbol();

export interface SceneInternals {
  signOfX(): number;
  spaces: Spaces;
}

function checkBinding(verb: string, node: TransformNode, options: BindOptions, count: number): void {
  demand(typeof node?.getPivotMatrix === 'function', `the node to ${verb}`, 'a TransformNode', node);
  checkBindOptions(verb, options, { count, of: 'thin instances (import Meshes/thinInstanceMesh.js)' });
}

function inScene<Data, Base extends BaseInterpolatedGhosts<Data>>(
  scene: Scene,
  handedness: GhostsOptions['handedness'],
  { ghosts, bind, unbind, side }: Adapter<Node, Data, Base>,
): Base & InterpolatedGhosts<Data> {
  demand(!!scene?.onBeforeAnimationsObservable && !scene.isDisposed, 'the scene', 'a Scene, not disposed', scene);
  demand([undefined, 'left', 'right'].includes(handedness), 'the option "handedness"', '"left" or "right"', handedness);
  const signOfX = (): number => (handedness && (handedness === 'right') !== scene.useRightHandedSystem ? -1 : 1);
  const observers = new Map<Observable<Scene>, Observer<Scene>>();
  const changedMeshes = new Map<Mesh, boolean>();
  const [bindings, , frame] = internalsOf<Node>(ghosts);
  const spaces = new Spaces();
  const bodies = new Bodies(scene);

  function update(): void {
    spaces.write(ghosts.update);
    changedMeshes.forEach(refreshInstances);
    bodies.follow(frame);
    followPhysics();
  }

  function writeAgain(): void {
    bindings.writeAll();
    changedMeshes.forEach(refreshInstances);
  }

  const settle = (): void => spaces.rewrite(writeAgain);

  function dispose(): void {
    // Not `observer.remove(true)`, which in older versions makes the observable skip its next observer.
    for (const [observable, observer] of observers) observable.remove(observer);
    observers.clear();
    spaces.clear();
    ghosts.dispose();
  }

  function observe(observable: Observable<Scene>, callback: () => void, isFirst = false): void {
    observers.set(observable, observable.add(callback, undefined, isFirst));
  }

  function followScene(): void {
    if (observers.size > 0 || scene.isDisposed) return;
    // Physics and cameras run before `onBeforeRenderObservable`, and there would see the last frame's poses.
    observe(scene.onBeforeAnimationsObservable, update);
    observe(scene.onAfterAnimationsObservable, settle);
    observe(scene.onBeforeRenderObservable, () => bodies.afterSteps(), true);
    // The first to come after all of `onBeforeRenderObservable`.
    observe(scene.onBeforeRenderTargetsRenderObservable, settle);
    observe(scene.onDisposeObservable, dispose);
  }

  /** These observables exist only once the game has enabled physics. */
  function followPhysics(): void {
    if (observers.size === 0 || !scene.onBeforePhysicsObservable || observers.has(scene.onBeforePhysicsObservable))
      return;
    observe(scene.onBeforePhysicsObservable, () => bodies.beforeStep());
    observe(scene.onAfterPhysicsObservable, settle);
  }

  followScene();
  return {
    ...ghosts,
    ...{ [SCENE_INTERNALS]: { signOfX, spaces } satisfies SceneInternals },
    scene,
    get sceneMatrix(): Matrix {
      return Matrix.Scaling(signOfX(), 1, 1);
    },
    update,
    dispose,
    receive(id: EntityId, snapshot: Snapshot<Data>): Receipt {
      const receipt = ghosts.receive(id, snapshot);
      // This also covers `bind`: after `dispose`, no node has a pose to take until a snapshot comes.
      if (receipt === 'accepted') followScene();
      return receipt;
    },
    bind(id: EntityId, node: TransformNode, options: BindOptions = {}): void {
      checkBinding('bind', node, options, (node as Mesh)?.thinInstanceCount || 0);
      demand(!node.isDisposed(), 'the node to bind', 'one that is not disposed', node.name);
      const { instance, rotation = true } = options;
      const place =
        instance === undefined
          ? nodeWriter(node, rotation, spaces)
          : instanceWriter(node as Mesh, instance, rotation, spaces, changedMeshes);
      const bound: Bound = { pose: undefined };
      const write = (pose: Pose): void => {
        place(pose, side, signOfX());
        bound.pose = pose;
      };
      bind(id, node, write, instance);
      if (instance === undefined) bodies.bind(node, bound);
      const observer = node.onDisposeObservable.add(() => unbind(node));
      write.release = (): void => {
        node.onDisposeObservable.remove(observer);
        place.release?.();
        if (instance === undefined) bodies.unbind(node);
      };
    },
    unbind(node: TransformNode, options: BindOptions = {}): void {
      checkBinding('unbind', node, options, Infinity);
      unbind(node, options.instance);
    },
  };
}

/**
 * Makes the remote entities of a scene, which from then on moves their nodes to where they are now whenever it renders.
 *
 * @example
 * const ghosts = createGhosts(scene, { latency: 50 });
 * ghosts.bind('ann', car);
 * ghosts.receive('ann', { position: [3, 0, 40] }); // for each snapshot
 */
export function createGhosts<Data = unknown>(scene: Scene, options: GhostsOptions = {}): Ghosts<Data> {
  const { handedness, ...rest } = options;
  return inScene(scene, handedness, createAdapter<Node, Data>(ENGINE, rest));
}

/**
 * As `createGhosts`, with interpolation and nothing else: entities are drawn a little in the past, and the download is
 * far smaller.
 *
 * @example
 * const ghosts = createInterpolatedGhosts(scene);
 * ghosts.bind('ann', car);
 */
export function createInterpolatedGhosts<Data = unknown>(
  scene: Scene,
  options: InterpolatedGhostsOptions = {},
): InterpolatedGhosts<Data> {
  const { handedness, ...rest } = options;
  return inScene(scene, handedness, createInterpolatedAdapter<Node, Data>(ENGINE, rest));
}
