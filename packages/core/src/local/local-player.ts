import { demand, demandVector, isNumber, isObject } from '../check.js';
import { mix, type Placement, placement } from '../math/placement.js';
import { angleAbout, turnBetween } from '../math/quaternion.js';
import { clamp } from '../math/scalar.js';
import { distance, length, normalize, vec3 } from '../math/vector.js';
import { copyInput } from './copy-input.js';
import { checkLocalPlayerOptions } from './options.js';
import { readPlacement } from './read-placement.js';
import { Smoothed } from './smoothed.js';
import type { LocalPlayer, LocalPlayerOptions, LocalPose, ServerAnswer } from './types.js';

/** A server state from further ahead than this, in ms, finds a game that was paused: there is no motion to keep smooth. */
const LONGEST_SKIP = 250;

/**
 * Predicts the local player from its inputs, and hides the server's corrections.
 *
 * @example
 * const player = createLocalPlayer({
 *   state: { x: 0 },
 *   tickLength: 1000 / 60,
 *   step: (state, input: { move: number }) => ({ x: state.x + input.move }),
 *   locate: (state) => ({ position: [state.x, 0] }),
 * });
 * const tick = player.advance({ move: 1 }); // in each tick: send the input with this
 * player.reconcile({ tick, state: { x: 1 } }); // for each server state
 */
export function createLocalPlayer<State, Input>(options: LocalPlayerOptions<State, Input>): LocalPlayer<State, Input> {
  checkLocalPlayerOptions(options);
  const {
    tickLength,
    step,
    locate,
    smoothing = 250,
    snapDistance = Number.POSITIVE_INFINITY,
    history = 1024,
  } = options;
  const up = demandVector('up', options.up ?? [0, 1, 0]);
  demand(normalize(up, up) > 0, 'the option "up" of createLocalPlayer', 'a vector that is not zero', options.up);

  const pose = { ...placement(), angle: 0 };
  /** The inputs of the ticks up to `tick`, with no gaps. */
  const inputs: Input[] = [];
  let { state, tick = 0 } = options;
  let confirmedTick = Number.NEGATIVE_INFINITY;
  let teleportTick = Number.NEGATIVE_INFINITY;
  let lastCorrection = { distance: 0, angle: 0 };
  const smoothed = new Smoothed(demandPlacement(state, tick), { tickLength, smoothing, snapDistance });

  function demandPlacement(of: State, atTick: number): Placement {
    const located = locate(of);
    const found = readPlacement(located, up);
    const takes = '{ position, rotation? }: a finite vector, and an angle or a quaternion';
    demand(found !== undefined, `what "locate" returns for tick ${atTick}`, takes, located);
    return found;
  }

  /** A state from the network may lack the very fields that `locate` reads. */
  function tryPlacement(of: State): Placement | undefined {
    try {
      return readPlacement(locate(of), up);
    } catch {
      return undefined;
    }
  }

  /** A teleport that was overtaken still forbids sliding; one that is too old to replay waits for the next state. */
  function noteLateTeleport(at: number): void {
    if (at <= teleportTick) return;
    teleportTick = at;
    if (at <= confirmedTick) smoothed.snap();
  }

  function reconcile(server: ServerAnswer<State>): ReturnType<LocalPlayer<State, Input>['reconcile']> {
    if (!isObject(server) || !Number.isSafeInteger(server.tick) || !tryPlacement(server.state)) return 'invalid';
    if (server.tick === confirmedTick) return 'duplicate';
    const behind = tick - server.tick;
    if (server.tick < confirmedTick || behind > inputs.length) {
      if (server.teleport === true) noteLateTeleport(server.tick);
      return 'late';
    }

    const covered = inputs.length - Math.max(0, behind);
    let replayed = server.state;
    for (let i = covered; i < inputs.length; i++) replayed = step(replayed, inputs[i], server.tick + 1 + i - covered);
    const corrected = tryPlacement(replayed);
    if (!corrected) return 'invalid';

    const wasPaused = -behind * tickLength > LONGEST_SKIP;
    if (behind < 0 && !wasPaused) smoothed.coast(-behind);
    tick = Math.max(tick, server.tick);
    if (server.teleport === true) teleportTick = server.tick;
    const teleported = teleportTick > confirmedTick;
    const { predicted } = smoothed;
    lastCorrection = {
      distance: distance(predicted.position, corrected.position),
      angle: length(turnBetween(vec3(), predicted.rotation, corrected.rotation)),
    };
    inputs.splice(0, covered);
    confirmedTick = server.tick;
    state = replayed;
    smoothed.correct(corrected);
    if (teleported || wasPaused) smoothed.snap();
    return 'accepted';
  }

  return {
    advance(input: Input): number {
      const kept = copyInput(input);
      const next = step(state, kept, tick + 1);
      const placed = demandPlacement(next, tick + 1);
      if (inputs.push(kept) > history) inputs.shift();
      state = next;
      smoothed.advance(placed);
      return ++tick;
    },
    reconcile,
    pose(time: number): LocalPose {
      demand(isNumber(time), 'the time given to pose', 'a number of ms', time);
      mix(pose, smoothed.drawnBefore, smoothed.drawn, clamp(time / tickLength - tick + 1, 0, 1));
      pose.angle = angleAbout(pose.rotation, up);
      return pose;
    },
    pendingInputs: () => inputs.map((input, index) => ({ tick: tick - inputs.length + 1 + index, input })),
    get tick(): number {
      return tick;
    },
    get time(): number {
      return tick * tickLength;
    },
    get state(): State {
      return state;
    },
    get lastCorrection(): { distance: number; angle: number } {
      return lastCorrection;
    },
  };
}
