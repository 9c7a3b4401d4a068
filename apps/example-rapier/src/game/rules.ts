import type { Vec3 } from '@ghostline/core';
import { BALL_RADIUS, type Bodies, bodyAt, CAR, gapBetween, headingOf, kindOf, newBall } from './bodies.js';
import { codec, type Input, TICK_LENGTH } from './input.js';
import { type Part, Physics } from './physics.js';
import { PAD_RADIUS, PADS, PITCH } from './pitch.js';

/** Effects are keyed `what id`: `hit`, `boost` and `fire` with a car, `burst` with a shot, and `goal` with a team. */
type Emit = (key: string) => void;

export interface Game {
  save(): Bodies;
  restore(bodies: Readonly<Bodies>): void;
  step(inputs: Readonly<Record<string, Input>>, tick: number, emit: Emit): void;
  /** Rapier's memory is not collected as garbage. */
  free(): void;
}

const SECONDS = TICK_LENGTH / 1000;
// In m/s.
const TOP_SPEED = 14;
const BOOSTED_SPEED = 24;
const SHOT_SPEED = 36;
/** A smaller change of velocity in a tick is a nudge, and makes no sound. */
const HIT_SPEED = 2;
// In ticks.
const BOOST_TICKS = 60;
const RELOAD_TICKS = 60;
const SHOT_TICKS = 50;
const KICK_OFF_TICKS = 90;

const change = (a: Vec3, b: Vec3): number => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

function drive({ body, values }: Part, { throttle, steer }: Input): void {
  const heading = headingOf(body.rotation());
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
  const { x, z } = body.linvel();
  const [speed, slide] = [x * sin + z * cos, x * cos - z * sin];
  const pull = values.boost > 0 ? 4 * (BOOSTED_SPEED - speed) : 1.5 * (throttle * TOP_SPEED - speed);
  const [ahead, aside] = [speed + pull * SECONDS, slide * 0.88];
  body.setLinvel({ x: ahead * sin + aside * cos, y: 0, z: ahead * cos - aside * sin }, true);
  const turn = 2.6 * steer * (throttle < 0 ? -1 : 1);
  body.setAngvel({ x: 0, y: 0.8 * body.angvel().y + 0.2 * turn, z: 0 }, true);
}

function boost(id: string, { body, values }: Part, emit: Emit): void {
  const { x, z } = body.translation();
  values.boost = Math.max(values.boost - 1, 0);
  if (values.boost > 0 || !PADS.some((pad) => Math.hypot(pad.x - x, pad.z - z) < PAD_RADIUS)) return;
  values.boost = BOOST_TICKS;
  emit(`boost ${id}`);
}

function fire(physics: Physics, id: string, { body, values }: Part, emit: Emit): void {
  const heading = headingOf(body.rotation());
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
  const { x, z } = body.translation();
  const shot = bodyAt({ x: x + (CAR.z + 0.5) * sin, y: 0.8, z: z + (CAR.z + 0.5) * cos }, { life: SHOT_TICKS });
  shot.velocity = { x: SHOT_SPEED * sin, y: 0, z: SHOT_SPEED * cos };
  values.reload = RELOAD_TICKS;
  // Named by a count, not by the tick: it is then the same shot even if the server fires it a tick late.
  physics.place(`shot-${id}-${++values.shots}`, shot);
  emit(`fire ${id}`);
}

function referee(physics: Physics, id: string, { body, values }: Part, emit: Emit): void {
  const { x } = body.translation();
  if (values.kickOffIn > 0) {
    if (--values.kickOffIn === 0) physics.place(id, newBall());
  } else if (Math.abs(x) > PITCH.halfLength + BALL_RADIUS) {
    values.kickOffIn = KICK_OFF_TICKS;
    emit(`goal ${x > 0 ? 'blue' : 'orange'}`);
  }
}

function emitHits(physics: Physics, ball: Vec3, emit: Emit): void {
  for (const [id, { body }] of physics.parts) {
    if (kindOf(id) !== 'car') continue;
    if (gapBetween({ position: body.translation(), rotation: body.rotation() }, ball) < 0.3) emit(`hit ${id}`);
  }
}

function step(physics: Physics, inputs: Readonly<Record<string, Input>>, emit: Emit): void {
  const velocities = new Map<string, Vec3>();
  // A shot that is fired here joins the end of this loop.
  for (const [id, part] of physics.parts) {
    if (kindOf(id) !== 'car') {
      velocities.set(id, part.body.linvel());
      continue;
    }
    const input = inputs[id] ?? codec.neutral;
    boost(id, part, emit);
    drive(part, input);
    part.values.reload = Math.max(part.values.reload - 1, 0);
    if (input.fire && part.values.reload === 0) fire(physics, id, part, emit);
  }
  physics.world.step();
  // Hits are told by a change of velocity. Rapier's own events depend on last tick's contacts, which no restore resets.
  for (const [id, before] of velocities) {
    const part = physics.parts.get(id) as Part;
    const wasHit = change(before, part.body.linvel()) > HIT_SPEED;
    if (kindOf(id) === 'ball') {
      if (wasHit) emitHits(physics, part.body.translation(), emit);
      referee(physics, id, part, emit);
    } else if (part.values.life-- === 0) physics.remove(id);
    else if (wasHit && part.values.life > 0) {
      // It lasts this tick, so that even a shot at point-blank range is drawn.
      part.values.life = 0;
      emit(`burst ${id}`);
    }
  }
}

/** The game that the server runs and the client predicts. */
export function createGame(): Game {
  const physics = new Physics();
  return {
    save: () => physics.save(),
    restore: (bodies) => physics.restore(bodies),
    step: (inputs, _tick, emit) => step(physics, inputs, emit),
    free: () => physics.world.free(),
  };
}
