import { createPredictedWorld, createRemotes, createTickLoop, type PredictedWorld } from '@ghostline/core';
import {
  type Bodies,
  codec,
  createBot,
  createGame,
  type Input,
  Match,
  type MatchState,
  newBall,
  newCar,
  TICK_LENGTH,
  TICKS_PER_STATE,
  teamOf,
} from '@ghostline/example-rapier';
import { createLink, type Link } from '@ghostline/lab/link';
import { createRandom } from './random.js';

export const PLAYER = 'blue';
export const RIVAL = 'orange';

export interface Scenario {
  seed: number;
  /** In ms. */
  roundTrip: number;
  seconds: number;
  /** Default: 60. */
  framesPerSecond?: number;
  /** 50 bodies, not 3. */
  isCrowded?: boolean;
}

/** What reached the client before one frame, and the inputs of the ticks that the frame ran. */
export interface Frame {
  drawTime: number;
  arrivals: { state: MatchState; arrivedAt: number }[];
  inputs: Input[];
}

/** One match as the player's client met it, so that every library can be given exactly the same. */
export interface Recording {
  start: MatchState;
  frames: Frame[];
  /** The server's state, by tick. */
  truth: MatchState[];
  /** For each press of the fire key, how many frames later its shot was first drawn. */
  shotDelays: number[];
}

type Up = { packet: Uint8Array } | { sentAt: number };
type Down = { state: MatchState } | { sentAt: number; serverTime: number };

/** Jitter is a fifth of the delay, each way. */
const linkOf = <Message>(roundTrip: number, seed: number): Link<Message> =>
  createLink<Message>({ latency: roundTrip / 2, jitter: roundTrip / 10, loss: 0.02, seed });

function setUp({ isCrowded }: Scenario, random: () => number): Match {
  const balls: Bodies = { ball: newBall() };
  // A grid of 8 by 5, less one place, over the whole pitch.
  for (let i = 1; isCrowded && i < 40; i++) balls[`ball-${i}`] = newBall(6.5 * (i % 8) - 22.75, 7 * (i >> 3) - 14);
  const match = new Match(balls);
  const others = isCrowded ? [1, 2, 3, 4].flatMap((i) => [`blue-${i}`, `orange-${i}`]) : [];
  for (const [i, id] of [RIVAL, ...others].entries()) {
    const bot = createBot(teamOf(id), random);
    const ball = i === 0 ? 'ball' : `ball-${4 * i}`;
    match.addBot(id, newCar(teamOf(id), i === 0 ? 0 : 3.6 * i - 16.2), (car, bodies) => bot(car, bodies[ball]));
  }
  return match;
}

/** Plays a match on simulated time. A bot plays the player, from the client's prediction before any smoothing. */
export function record(scenario: Scenario): Recording {
  const { seed, roundTrip, seconds, framesPerSecond = 60 } = scenario;
  const match = setUp(scenario, createRandom(4 * seed));
  const buffer = match.join(PLAYER, newCar('blue', 0));
  const [up, down] = [linkOf<Up>(roundTrip, 4 * seed + 1), linkOf<Down>(roundTrip, 4 * seed + 2)];
  const truth = [match.state()];

  function serve(until: number): void {
    for (let due = (match.tick + 1) * TICK_LENGTH; due <= until; due = (match.tick + 1) * TICK_LENGTH) {
      for (const { message, arrivedAt } of up.receive(due)) {
        if ('packet' in message) buffer.receive(message.packet);
        else down.send({ ...message, serverTime: arrivedAt }, arrivedAt);
      }
      match.step();
      truth.push(match.state());
      if (match.tick % TICKS_PER_STATE === 0) down.send({ state: match.state() }, due);
    }
  }

  const [game, remotes, bot] = [createGame(), createRemotes(), createBot('blue', createRandom(4 * seed + 3))];
  const [frames, shotDelays]: [Frame[], number[]] = [[], []];
  let [now, held, start] = [0, codec.neutral, truth[0]];
  let inputs: Input[] = [];
  let world: PredictedWorld<Input> | undefined;
  let press: { frame: number; shot: string; isRead: boolean } | undefined;
  function readInput(): Input {
    inputs.push(codec.quantize({ ...held, fire: press?.isRead === false }));
    if (press) press.isRead = true;
    return inputs[inputs.length - 1];
  }
  const loop = createTickLoop({
    codec,
    readInput,
    sendInputs: (packet) => up.send({ packet }, now),
    sendPing: (sentAt) => up.send({ sentAt }, now),
  });

  function readKeys(): void {
    const { [PLAYER]: car, ball } = game.save();
    held = bot(car, ball);
    if (!held.fire || press || car.values.reload > 0) return;
    press = { frame: frames.length, shot: `shot-${PLAYER}-${car.values.shots + 1}`, isRead: false };
  }

  for (; frames.length < seconds * framesPerSecond; now += 1000 / framesPerSecond) {
    serve(now);
    const arrivals: Frame['arrivals'] = [];
    for (const { message, arrivedAt } of down.receive(now)) {
      if ('sentAt' in message) loop.receivePong(message.sentAt, message.serverTime, arrivedAt);
      else if (world) arrivals.push({ state: message.state, arrivedAt });
      else if (loop.clock.synced) {
        const { save, restore, step } = game;
        start = message.state;
        const options = { remotes, playerId: PLAYER, state: start, tickLength: TICK_LENGTH };
        world = createPredictedWorld({ ...options, save, restore, step });
      }
    }
    for (const { state, arrivedAt } of arrivals) world?.reconcile(state, arrivedAt);
    if (world) readKeys();
    inputs = [];
    const drawTime = loop.update(now, world);
    if (!world) continue;
    // As in the example: a press that no tick has read runs the next one early.
    if (press?.isRead === false) world.advance(readInput());
    remotes.update(drawTime);
    // A shot that never appears counts as a second late.
    if (press && (remotes.pose(press.shot) || frames.length - press.frame === framesPerSecond)) {
      shotDelays.push(frames.length - press.frame);
      press = undefined;
    }
    frames.push({ drawTime, arrivals, inputs });
  }
  serve(frames[frames.length - 1].drawTime + 2 * TICK_LENGTH);
  match.free();
  game.free();
  return { start, frames, truth, shotDelays };
}
