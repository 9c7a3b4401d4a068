import type { DebugLine, Diagnostics, EntityId, Pose, PoseSource, Receipt, Snapshot } from '@ghostline/core';
import type { Adapter, BaseInterpolatedGhosts, Engine, PoseWriter } from '@ghostline/core/adapter';
import { checkBindOptions, demand } from '@ghostline/core/internal/check';
import { type Frame, internalsOf } from '@ghostline/core/internal/instances';
// By name: Phaser 3's ES module has no default export.
import { GameObjects, Plugins, type Scene } from 'phaser';
import { Follower } from './follower.js';
import type { Movable } from './movable.js';
import { type Snapshot2D, toSnapshot } from './snapshot.js';

/** The options of `bind`. */
export interface BindOptions {
  /** `false` leaves the rotation alone, as for a name tag or a side-on character. Default: true. */
  rotation?: boolean;
}

const ENGINE: Engine<Movable> = {
  now: () => performance.now(),
  parentOf: (object) => object.parentContainer,
  up: [0, 0, 1],
  owner: 'start',
};

const releaseLostBodies = (follower: Follower): void => follower.releaseLostBodies();

function checkObject(verb: string, object: Movable): void {
  const isMovable = object instanceof GameObjects.GameObject && typeof object.x === 'number';
  demand(isMovable, `the object to ${verb}`, 'a Game Object with a position', object);
}

/** What `GhostsPlugin` and `InterpolatedGhostsPlugin` share: a Scene's steps, and the Game Objects that are bound. */
export abstract class BaseGhostsPlugin<
  Data,
  Options,
  Ghosts extends BaseInterpolatedGhosts<Data>,
> extends Plugins.ScenePlugin {
  /** The remote entities of this run of the Scene. */
  protected adapter!: Adapter<Movable, Data, Ghosts>;
  private readonly followers = new Map<Movable, Follower>();
  private frame!: Frame;
  private options: Options | undefined;
  private isStopped = false;

  constructor(scene: Scene, pluginManager: Plugins.PluginManager, pluginKey: string) {
    super(scene, pluginManager, pluginKey);
    this.start();
  }

  /** Phaser calls this, once. The same plugin then serves every run of its Scene. */
  override boot(): void {
    // Listening from boot on puts `update` before the physics step, which subscribes only when the Scene starts.
    this.systems?.events
      .on('update', this.update, this)
      .on('start', this.open, this)
      .on('shutdown', this.shutdown, this)
      .on('destroy', this.destroy, this);
    this.game.events.on('poststep', this.settleAll, this);
  }

  /** Starts afresh with these options, as `createGhosts` does in other engines. Bound objects stay bound. */
  override start(options?: Options): this {
    this.adapter = this.createAdapter(ENGINE, options);
    this.options = options;
    this.frame = internalsOf(this.adapter.ghosts)[2];
    for (const [object, follower] of this.followers) this.follow(follower.id, object, follower);
    return this;
  }

  /** Takes a snapshot that has just arrived. Never throws on network data. After a shutdown, all are `'late'`. */
  receive(id: EntityId, snapshot: Snapshot2D<Data> | Snapshot<Data>): Receipt {
    return this.isStopped ? 'late' : this.adapter.ghosts.receive(id, toSnapshot(snapshot));
  }

  /** Moves every bound object. The Scene calls it in each step, before its physics and its own `update`. */
  update(): void {
    this.adapter.ghosts.update();
    this.followers.forEach(releaseLostBodies);
    this.followers.forEach(this.driveBodies, this);
  }

  /** From the entity's first snapshot on, the object and its body get its world pose. The scale is left alone. */
  bind(id: EntityId, object: Movable, options: BindOptions = {}): void {
    checkObject('bind', object);
    demand(Boolean(object.scene), 'the object to bind', 'one that is not destroyed', object.name || object.type);
    checkBindOptions('bind', options);
    const follower = new Follower(String(id), object, options.rotation ?? true, (other) => this.followers.has(other));
    this.follow(id, object, follower);
    this.followers.set(object, follower);
    // A bound Container may have been driving its bodies.
    for (let parent = object.parentContainer; parent; parent = parent.parentContainer) {
      this.followers.get(parent)?.releaseLostBodies();
    }
    this.driveBodies(follower);
    object.on('destroy', this.unbind, this);
  }

  /** Leaves the object where it is, and gives its body back to the physics. Destroying it does the same. */
  unbind(object: Movable): void {
    checkObject('unbind', object);
    this.adapter.unbind(object);
  }

  /** Has an entity leave, and unbinds its objects, when `time` on the clock of its snapshots is drawn. */
  despawn(id: EntityId, time?: number): void {
    this.adapter.ghosts.despawn(id, time);
  }

  /** Draws an entity from the game's own prediction. `undefined` hands it back to its snapshots. */
  override(id: EntityId, source: PoseSource<Data> | undefined): void {
    this.adapter.ghosts.override(id, source);
  }

  /** Forgets an entity and unbinds its objects, which stay where they are. */
  remove(id: EntityId): void {
    this.adapter.ghosts.remove(id);
  }

  /** Removes every entity and unbinds every object. */
  clear(): void {
    this.adapter.ghosts.clear();
  }

  /** As `clear`, and also forgets any routes, unless they came in through `routes`. A shutdown does this for you. */
  dispose(): void {
    this.adapter.ghosts.dispose();
  }

  /** What to draw. Its `angle` is in radians, like a Game Object's `rotation`. */
  pose(id: EntityId): Pose<Data> | undefined {
    return this.adapter.ghosts.pose(id);
  }

  /** The moment that the pose shows, on the clock of the entity's snapshots. */
  shownTime(id: EntityId): number | undefined {
    return this.adapter.ghosts.shownTime(id);
  }

  /** The id of every entity, as a string. */
  ids(): string[] {
    return this.adapter.ghosts.ids();
  }

  /** How well an entity is being drawn. */
  diagnostics(id: EntityId): Diagnostics | undefined {
    return this.adapter.ghosts.diagnostics(id);
  }

  /** What is known and predicted, as lines. `GhostsHelper` draws them. */
  debugLines(kinds?: readonly DebugLine['kind'][]): DebugLine[] {
    return this.adapter.ghosts.debugLines(kinds);
  }

  /** Takes the plugin off its Scene for good. Destroying the Scene or the game does this for you. */
  override destroy(): void {
    this.shutdown();
    this.systems?.events
      .off('update', this.update, this)
      .off('start', this.open, this)
      .off('shutdown', this.shutdown, this)
      .off('destroy', this.destroy, this);
    this.game?.events.off('poststep', this.settleAll, this);
    super.destroy();
  }

  /** Makes the remote entities, of the plugin's own kind. */
  protected abstract createAdapter(engine: Engine<Movable>, options?: Options): Adapter<Movable, Data, Ghosts>;

  private follow(id: EntityId, object: Movable, follower: Follower): void {
    const write: PoseWriter<Data> = (pose) => follower.write(pose);
    write.release = (): void => {
      object.off('destroy', this.unbind, this);
      follower.releaseBodies();
      this.followers.delete(object);
    };
    this.adapter.bind(id, object, write);
  }

  private driveBodies(follower: Follower): void {
    follower.driveBodies(this.frame);
  }

  private open(): void {
    this.isStopped = false;
  }

  private shutdown(): void {
    this.clear();
    // Anew, so that the next run may use the same ids and times: the old table would refuse them as removed.
    this.start(this.options);
    this.isStopped = true;
  }

  /** Tweens, physics and the game's own code run after `update`, and may have moved a Container or a body. */
  private settleAll(): void {
    if (this.systems?.isActive()) this.followers.forEach(this.settle, this);
  }

  private settle(follower: Follower | undefined, object: Movable): void {
    const parent = object.parentContainer;
    if (parent) this.settle(this.followers.get(parent), parent);
    const pose = follower && (parent || follower.hasBodies) && this.pose(follower.id);
    if (!pose) return;
    follower.write(pose);
    follower.releaseLostBodies();
    this.driveBodies(follower);
  }
}
