import RAPIER from '@dimforge/rapier3d-compat';
import { BALL_RADIUS, type Bodies, CAR, type GameBody, type Kind, kindOf, SHOT_RADIUS } from './bodies.js';
import { TICK_LENGTH } from './input.js';
import { GOAL, PITCH, WALLS } from './pitch.js';

await RAPIER.init();
const { ColliderDesc, RigidBodyDesc } = RAPIER;

export interface Part {
  readonly body: RAPIER.RigidBody;
  values: GameBody['values'];
}

// Nothing sleeps: whether a body is asleep is state that `save` would have to carry.
const dynamic = (): RAPIER.RigidBodyDesc => RigidBodyDesc.dynamic().setCanSleep(false);
const SHAPES: Record<Kind, () => [RAPIER.RigidBodyDesc, RAPIER.ColliderDesc]> = {
  car: () => [
    dynamic().enabledTranslations(true, false, true).enabledRotations(false, true, false),
    ColliderDesc.cuboid(CAR.x, CAR.y, CAR.z).setMass(100).setFriction(0).setRestitution(0.3),
  ],
  ball: () => [
    dynamic().setLinearDamping(0.35).setAngularDamping(0.5),
    ColliderDesc.ball(BALL_RADIUS).setMass(15).setRestitution(0.7),
  ],
  shot: () => [dynamic().setGravityScale(0), ColliderDesc.ball(SHOT_RADIUS).setMass(5).setRestitution(0.7)],
};

/** Half of a wall's thickness: more than anything moves in a tick. */
const THICK = 1;

function buildPitch(world: RAPIER.World): void {
  const add = (box: RAPIER.ColliderDesc): unknown => world.createCollider(box.setRestitution(0.6));
  const { halfLength, height } = PITCH;
  for (const y of [-THICK, height + THICK]) add(ColliderDesc.cuboid(50, THICK, 50).setTranslation(0, y, 0));
  for (const side of [-1, 1]) {
    const aboveGoal = ColliderDesc.cuboid(GOAL.depth, height, GOAL.halfWidth);
    add(aboveGoal.setTranslation(side * (halfLength + GOAL.depth), GOAL.height + height, 0));
  }
  for (const { from, to } of WALLS) {
    const angle = Math.atan2(to[0] - from[0], to[1] - from[1]);
    const [x, z] = [(from[0] + to[0]) / 2 + THICK * Math.cos(angle), (from[1] + to[1]) / 2 - THICK * Math.sin(angle)];
    const box = ColliderDesc.cuboid(THICK, height, Math.hypot(to[0] - from[0], to[1] - from[1]) / 2);
    add(
      box.setTranslation(x, height / 2, z).setRotation({ x: 0, y: Math.sin(angle / 2), z: 0, w: Math.cos(angle / 2) }),
    );
  }
}

/** A Rapier world whose moving bodies have ids, and can be saved and restored. */
export class Physics {
  readonly world = new RAPIER.World({ x: 0, y: -14, z: 0 });
  readonly parts = new Map<string, Part>();

  constructor() {
    this.world.timestep = TICK_LENGTH / 1000;
    buildPitch(this.world);
  }

  /** Puts a body into this state, and creates it if need be. */
  place(id: string, { position, rotation, velocity, angularVelocity, values }: GameBody): void {
    const body = this.parts.get(id)?.body ?? this.#create(kindOf(id));
    body.setTranslation(position, true);
    body.setRotation(rotation, true);
    body.setLinvel(velocity, true);
    body.setAngvel(angularVelocity, true);
    this.parts.set(id, { body, values: { ...values } });
  }

  remove(id: string): void {
    const part = this.parts.get(id);
    if (part) this.world.removeRigidBody(part.body);
    this.parts.delete(id);
  }

  save(): Bodies {
    const bodies: Bodies = {};
    for (const [id, { body, values }] of this.parts) {
      const [position, rotation] = [body.translation(), body.rotation()];
      bodies[id] = {
        position,
        rotation,
        velocity: body.linvel(),
        angularVelocity: body.angvel(),
        values: { ...values },
      };
    }
    return bodies;
  }

  restore(bodies: Readonly<Bodies>): void {
    for (const id of this.parts.keys()) if (!(id in bodies)) this.remove(id);
    for (const [id, body] of Object.entries(bodies)) this.place(id, body);
  }

  #create(kind: Kind): RAPIER.RigidBody {
    const [description, collider] = SHAPES[kind]();
    const body = this.world.createRigidBody(description);
    this.world.createCollider(collider, body);
    return body;
  }
}
