// A predicted world: rollback and replay of the bodies near the player, through the game's own save, restore and step.
// This file runs the ticks. For each server state, `state.ts` checks it, `nearby.ts` chooses the bodies to simulate, and
// `compare.ts` says whether they need a replay. `effects.ts` plays each effect once. `drawn-bodies.ts` smooths the
// simulated bodies, and has remotes draw both them and the rest.
import { demand, demandVector } from '../../check.js';
import { normalize } from '../../math/vector.js';
import type { Observation } from '../../types/predictor.js';
import type { Receipt } from '../../types/remotes.js';
import { copyInput } from '../copy-input.js';
import { isSame, largestDifference } from './compare.js';
import { DrawnBodies } from './drawn-bodies.js';
import { Effects } from './effects.js';
import { nearby } from './nearby.js';
import { checkWorldOptions } from './options.js';
import { own, readState } from './state.js';
import type { BodyState, PredictedWorld, PredictedWorldOptions, WorldState } from './types.js';

/** A state from further ahead than this, in ms, finds a game that was paused: there is no motion to keep smooth. */
const LONGEST_SKIP_MS = 250;
/** A body is simulated from this many ms before it is predicted to come near, as states take turns and get lost. */
const NOTICE_MS = 200;

/** One tick of the client's. The last two are set when it is simulated. */
interface Tick<Input, Data> {
  readonly input: Input;
  inputs?: Record<string, Input>;
  bodies?: Record<string, BodyState<Data>>;
}

/**
 * Predicts the player together with what it can touch, on the game's own physics. When the server disagrees, they are
 * rolled back and replayed, and each body's correction is smoothed. Read poses from `remotes`, or bind objects to it.
 *
 * @example
 * const remotes = createRemotes();
 * let x = 0;
 * const world = createPredictedWorld({
 *   remotes,
 *   playerId: 'ann',
 *   state: { tick: 0, bodies: { ann: { position: [0, 0] } } },
 *   tickLength: 1000 / 60,
 *   save: () => ({ ann: { position: [x, 0] } }),
 *   restore: (bodies) => { x = (bodies.ann.position as number[])[0]; },
 *   step: (inputs: Record<string, { move: number }>) => { x += inputs.ann.move; },
 * });
 * world.advance({ move: 1 }); // in each tick
 * world.reconcile({ tick: 1, bodies: { ann: { position: [1, 0] } } }, 60); // for each server state
 */
export function createPredictedWorld<Input, Data = unknown>(
  options: PredictedWorldOptions<Input, Data>,
): PredictedWorld<Input, Data> {
  checkWorldOptions(options);
  const { tickLength, radius = Infinity, tolerance = 0.01, maxSteps = 64, history = 1024 } = options;
  const { smoothing = 85, snapDistance = Infinity, predictInput = (_id, last) => last } = options;
  const player = String(options.playerId);
  const up = demandVector('up', options.up ?? [0, 1, 0]);
  demand(normalize(up, up) > 0, 'the option "up" of createPredictedWorld', 'a vector that is not zero', options.up);
  const firstMotions = readState(options.state, up);
  demand(
    firstMotions !== undefined,
    'the option "state"',
    '{ tick, bodies }, with a finite position for each body',
    options.state,
  );

  const drawn = new DrawnBodies(options.remotes, { tickLength, smoothing, snapDistance }, up, radius < Infinity);
  const effects = new Effects(options.state.tick, tickLength, options);
  /** Those after the server's, up to `tick`, with no gaps. */
  const ticks: Tick<Input, Data>[] = [];
  let server = options.state;
  let tick = server.tick;
  /** The tick that the physics is at, the ids that it answers for, and the ids that it should. */
  let simulatedTick = tick;
  let scope = new Set<string>();
  let near = nearTo(firstMotions);
  let needsReplay = false;
  let isReplaying = false;
  let wasPaused = false;
  /** The last tick for which the server agreed, unless it has disagreed since. */
  let agreedTick: number | undefined = tick;

  const tickAt = (at: number): Tick<Input, Data> | undefined => ticks[at - tick + ticks.length - 1];

  function nearTo(motions: Map<string, Observation>): Set<string> {
    return nearby(motions, player, scope, { radius, seconds: ((tick - server.tick) * tickLength + NOTICE_MS) / 1000 });
  }

  function inputsAt(at: number, input: Input): Record<string, Input> {
    // A player whose body is too far away to be simulated is left out. One with no body of that id is not.
    const bodiless = Object.keys(server.inputs ?? {}).filter((id) => !own(server.bodies, id));
    const others = [...scope, ...bodiless].flatMap((id) => {
      if (id === player) return [];
      const relayed = own(server.inputs, id) ?? [];
      const index = at - server.tick;
      const guess = relayed[index] ?? predictInput(id, relayed.at(-1), index - relayed.length + 1);
      return guess === undefined || guess === null ? [] : [[id, guess] as const];
    });
    return Object.fromEntries([...others, [player, input]]);
  }

  function rollBack(): void {
    scope = new Set(near);
    options.restore(Object.fromEntries(Object.entries(server.bodies).filter(([id]) => near.has(id))));
    effects.rollBack(server.tick);
    simulatedTick = server.tick;
    needsReplay = false;
    isReplaying = true;
  }

  function simulate(next: Tick<Input, Data>): Record<string, BodyState<Data>> {
    const at = ++simulatedTick;
    next.inputs = inputsAt(at, next.input);
    options.step(next.inputs, at, (key) => effects.emit(key, at));
    next.bodies = options.save();
    for (const id of Object.keys(next.bodies)) scope.add(id);
    return next.bodies;
  }

  /** Whether the ticks that were simulated since the server's still stand. */
  function judge(predicted: Tick<Input, Data> | undefined): boolean {
    if (!predicted?.bodies || simulatedTick < server.tick) return false;
    const difference = largestDifference(scope, [predicted.bodies, server.bodies], tolerance, up);
    if (difference && agreedTick !== undefined)
      options.onDivergence?.({ tick: server.tick, agreedTick, ...difference });
    agreedTick = difference ? undefined : server.tick;
    const isSameScope =
      [...near].every((id) => scope.has(id)) &&
      Object.keys(server.bodies).every((id) => near.has(id) || !scope.has(id));
    const hasSameInputs = (each: Tick<Input, Data>, index: number): boolean =>
      !each.inputs || isSame(each.inputs, inputsAt(server.tick + 1 + index, each.input));
    return !difference && isSameScope && ticks.every(hasSameInputs);
  }

  function reconcile(state: WorldState<Input, Data>, arrivedAt?: number): Receipt {
    const motions = readState(state, up);
    if (!motions) return 'invalid';
    if (state.tick === server.tick) return 'duplicate';
    if (state.tick < server.tick || state.tick < tick - ticks.length) return 'late';
    const predicted = tickAt(state.tick);
    ticks.splice(0, ticks.length - (tick - state.tick));
    server = state;
    if (state.tick > tick) {
      wasPaused ||= (state.tick - tick) * tickLength > LONGEST_SKIP_MS;
      drawn.coast(state.tick - tick);
      tick = state.tick;
    }
    near = nearTo(motions);
    needsReplay = !judge(predicted) || needsReplay;
    for (const id of scope) if (!motions.has(id) && !ticks.some(({ bodies }) => own(bodies, id))) scope.delete(id);
    effects.settle(state.tick, state.effects ?? undefined);
    drawn.receive(state, arrivedAt);
    return 'accepted';
  }

  function advance(input: Input): number {
    // A replay that is under way is seen through, or a slow one would never end.
    const canRollBack = (!isReplaying || simulatedTick < server.tick) && tick - ticks.length === server.tick;
    if (needsReplay && canRollBack) rollBack();
    ticks.push({ input: copyInput(input) });
    tick++;
    let steps = maxSteps;
    for (; simulatedTick < tick - 1 && steps > 0; steps--) simulate(tickAt(simulatedTick + 1) as Tick<Input, Data>);
    if (steps === 0) drawn.coast(1);
    else {
      if (isReplaying) drawn.correct(tickAt(simulatedTick)?.bodies ?? options.save(), wasPaused);
      isReplaying = wasPaused = false;
      drawn.advance(simulate(ticks[ticks.length - 1]), scope);
    }
    if (ticks.length > history && !isReplaying) ticks.shift();
    return tick;
  }

  drawn.tick = tick;
  rollBack();
  drawn.correct(options.save(), true);
  return {
    advance,
    reconcile,
    dispose: (): void => drawn.removeAll(),
    simulated: (): string[] => drawn.ids(),
    pendingInputs: () => ticks.map(({ input }, index) => ({ tick: tick - ticks.length + 1 + index, input })),
    get tick(): number {
      return tick;
    },
    get time(): number {
      return tick * tickLength;
    },
  };
}
