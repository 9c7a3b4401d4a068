// Physics bodies on or under a bound node follow it. This file finds them in each frame, and `body-driver.ts` moves one
// within each physics step. `world.ts` asks Havok about its steps, and teleports bodies. When a step is too short or
// too long for the time that it stands for, `passengers.ts` moves the bodies that a ghost is carrying or pushing.
import type { Node } from '@babylonjs/core/node.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Pose } from '@ghostline/core';
import type { Frame } from '@ghostline/core/internal/instances';
import { BodyDriver } from './body-driver.js';
import { physicsOf, readStep, type Step } from './world.js';

/** The pose of a bound node's entity, once it has one. */
export interface Bound {
  pose: Pose | undefined;
}

/** The bodies that a scene's bound nodes drive. */
export class Bodies {
  private readonly nodes = new Map<Node, Bound>();
  private readonly drivers = new Map<PhysicsBody, BodyDriver>();
  private readonly step: Step = { seconds: 0, realSeconds: 0, topSpeed: 0, bodies: [] };

  constructor(private readonly scene: Scene) {}

  bind(node: Node, bound: Bound): void {
    this.nodes.set(node, bound);
  }

  unbind(node: Node): void {
    this.nodes.delete(node);
    this.releaseLost();
  }

  /** Call it once the nodes are on the frame's poses. */
  follow(frame: Frame): void {
    this.releaseLost();
    const physics = this.nodes.size > 0 && physicsOf(this.scene);
    if (!physics) return;
    for (const body of physics.getBodies()) {
      const bound = body.numInstances === 0 && this.boundOver(body);
      if (!bound) continue;
      const driver = this.drivers.get(body) ?? new BodyDriver(body);
      this.drivers.set(body, driver);
      driver.hold();
      if (bound.pose) driver.follow(bound.pose, frame);
    }
  }

  beforeStep(): void {
    if (this.drivers.size > 0 && readStep(this.step, this.scene)) this.drivers.forEach(this.stepOne, this);
  }

  /** Steps may stop short of the pose, or not come at all. */
  afterSteps(): void {
    this.drivers.forEach(this.settleOne, this);
  }

  /** Lets go of the bodies that are disposed, or no longer under a bound node. */
  private releaseLost(): void {
    this.drivers.forEach(this.releaseIfLost, this);
  }

  private boundOver(body: PhysicsBody): Bound | undefined {
    let node: Node | null = body.transformNode;
    while (node && !this.nodes.has(node)) node = node.parent;
    return node ? this.nodes.get(node) : undefined;
  }

  private stepOne(driver: BodyDriver, body: PhysicsBody): void {
    if (!body.isDisposed) driver.step(this.step);
  }

  private settleOne(driver: BodyDriver, body: PhysicsBody): void {
    if (!body.isDisposed) driver.settle();
  }

  private releaseIfLost(driver: BodyDriver, body: PhysicsBody): void {
    if (!body.isDisposed && this.boundOver(body)) return;
    this.drivers.delete(body);
    if (!body.isDisposed && physicsOf(this.scene)) driver.release();
  }
}
