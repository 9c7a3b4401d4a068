import { createRemotes, straightLine } from '@ghostline/core';
import { describe, expect, it } from 'vitest';
import { botRoutes, recordBotLaps, TRACK_IDS } from '../src/index.js';
import { gapBetween, wrapAngle } from '../src/math.js';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Sends bot laps at 10 Hz, `latency` ms late, and returns each frame's errors. */
function watch(remotes, id, { frames }, latency, startAt = 0) {
  const delay = Math.round(latency * 0.06);
  return frames.slice(delay).map((truth, i) => {
    if (i % 6 === 0) {
      const { time, x, z, vx, vz, heading, spin } = frames[i];
      const motion = { position: [x, 0, z], velocity: [vx, 0, vz], rotation: heading, angularVelocity: spin };
      remotes.receive(id, { time: startAt + time, ...motion }, startAt + truth.time);
    }
    remotes.update(startAt + truth.time);
    const { position, angle } = remotes.pose(id);
    return { truth, distance: gapBetween(position, truth), angle: Math.abs(wrapAngle(angle - truth.heading)) };
  });
}

describe.each(TRACK_IDS)('the default predictor, on bot laps of %s', (track) => {
  const leader = recordBotLaps({ track, bot: 'ace', laps: 1, seed: 1 });
  const follower = recordBotLaps({ track, bot: 'charger', laps: 1, seed: 2 });
  const laps = recordBotLaps({ track, bot: 'ace', laps: 4 });

  /** The error on the second car's first lap: after seeing the first car's, and alone. */
  function errorsOfSecond(options) {
    const error = (remotes) => mean(watch(remotes, 'second', follower, 1000, 60_000).map(({ distance }) => distance));
    const taught = createRemotes(options);
    watch(taught, 'first', leader, 1000);
    return { taught: error(taught), alone: error(createRemotes(options)) };
  }

  it("draws a second car's first lap better for having seen another car, without a course", () => {
    const { taught, alone } = errorsOfSecond({});
    expect(taught).toBeLessThan(0.6 * alone);
  });

  it('is not led far off a course by one car that takes another line', () => {
    const { taught, alone } = errorsOfSecond({ course: leader.track.course });
    expect(taught).toBeLessThan(1.15 * alone);
    expect(taught).toBeLessThan(0.9 * errorsOfSecond({}).taught);
    expect(taught).toBeLessThan(2);
  });

  it('draws a first lap better at 3 s for starting with the bots’ routes', () => {
    const [cold, warm] = [0, 1].map(() => createRemotes({ course: leader.track.course }));
    warm.routes.load(botRoutes(leader.track));
    const error = (remotes) => mean(watch(remotes, 'car', follower, 3000).map(({ distance }) => distance));
    expect(error(warm)).toBeLessThan(0.9 * error(cold));
  });

  it.each([1000, 2500])('turns headings through corners at %i ms', (latency) => {
    function cornerError(options) {
      const errors = watch(createRemotes(options), 'car', laps, latency);
      return mean(
        errors.filter(({ truth }) => truth.lapsDone > 0 && Math.abs(truth.spin) > 0.4).map(({ angle }) => angle),
      );
    }
    const error = cornerError({ course: laps.track.course });
    expect(error).toBeLessThan((10 * Math.PI) / 180);
    expect(error).toBeLessThan(cornerError({ predictor: straightLine() }) / 3);
  });
});
