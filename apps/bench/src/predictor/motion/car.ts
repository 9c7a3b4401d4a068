// Racing cars and real karts: they brake for corners, and are steered smoothly.
import { Body, clamp, ease, type Simulation, TICK, wrapAngle } from './body.js';
import type { Random } from './random.js';
import { around, createTrack, curvatureAt, type Line, pointOn, progressOn, racingLine, type Track } from './track.js';

export interface CarGame {
  track: Track;
  top: number;
  grip: number;
  thrust: number;
  brakes: number;
}

export function carGame(random: Random): CarGame {
  const top = random.spread(22, 75);
  const grip = random.spread(7, 20);
  const flatOut = (top * top) / grip;
  // From a kart track to a circuit that is mostly taken flat out.
  const openness = random.spread(1, 3.2);
  const track = createTrack(random, {
    speed: 0.65 * top,
    seconds: random.between(20, 42) * Math.sqrt(openness),
    radii: [0.07 * openness * flatOut, 0.6 * openness * flatOut],
    straight: 7,
    width: top * random.between(0.2, 0.35),
    slope: random.sometimes(0.75, 0.01, 0.08),
    bumps: random.sometimes(0.5, 0.002, 0.02),
  });
  return { track, top, grip, thrust: grip * random.spread(0.3, 0.8), brakes: grip * random.between(0.6, 1.4) };
}

/** The speed at each point from which the corners ahead can still be taken. */
function speedLimits(line: Line, grip: number, brakes: number): number[] {
  const limits = line.points.map((_, i) => Math.min(200, Math.sqrt(grip / Math.abs(curvatureAt(line, i)))));
  for (let i = 2 * limits.length - 1; i >= 0; i--) {
    const here = i % limits.length;
    limits[here] = Math.min(limits[here], Math.sqrt(around(limits, i + 1) ** 2 + 2 * brakes * line.step));
  }
  return limits;
}

/** `pace` is the share of the game's speeds that this driver reaches. */
export function* car(random: Random, game: CarGame, pace: number): Simulation {
  const { track } = game;
  const [top, grip, thrust, brakes] = [
    game.top * pace,
    ...[game.grip, game.thrust, game.brakes].map((a) => a * pace * pace),
  ];
  const line = racingLine(track, random.between(0.3, 1));
  const limits = speedLimits(line, grip, random.between(0.7, 0.95) * brakes);
  const [progress, trackProgress] = [progressOn(line), progressOn(track.centre)];
  const sloppiness = random.spread(0.25, 2);
  const [aside, nerve, brakePoint, hands, form] = [
    random.spread(1.5, 4),
    random.spread(2, 6),
    4,
    random.spread(0.15, 0.6),
    40,
  ].map((seconds) => random.wander(seconds));
  const [lookAhead, steeringLag, pedalLag] = [
    random.between(0.5, 0.9),
    random.spread(0.08, 0.25),
    random.spread(0.08, 0.35),
  ];
  const [feel, shudder, judder] = [random.spread(0.015, 0.08), random.sometimes(0.6, 0.03, 0.25), random.wander(0.04)];
  const [gearChange, mistakes, spins] = [
    random.sometimes(0.5, 0.05, 0.25),
    random.sometimes(0.45, 0.003, 0.015),
    random.sometimes(0.2, 0.003, 0.015),
  ];
  const [kerbs, rumble] = [random.sometimes(0.8, 0.1, 0.5), random.spread(0.15, 0.7)];
  let kerbFor = 0;
  const body = Object.assign(new Body(), line.points[0]);
  let heading = body.bearingOf(line.points[1]);
  let [speed, cornering, pedal, gear, coastFor, spinFor] = [
    random.chance(0.5) ? 1 : Math.min(top / 2, limits[0]),
    0,
    0,
    0,
    0,
    0,
  ];
  body.y = track.heightAt(0);

  for (;;) {
    const place = progress(body);
    const target = pointOn(
      line,
      place + Math.max(speed * lookAhead, 0.12 * top) / line.step,
      aside() * sloppiness * 0.02 * top,
    );
    const wanted = (2 * speed * speed * Math.sin(wrapAngle(body.bearingOf(target) - heading))) / body.rangeOf(target);
    cornering = ease(
      cornering,
      clamp(wanted + hands() * sloppiness * 0.12 * (Math.abs(wanted) + 0.3 * grip), 1.15 * grip),
      steeringLag,
    );
    if (random.happens(spins)) spinFor = random.between(1, 6);
    spinFor -= TICK;
    // Spun off, it slides straight on.
    if (spinFor > 0) [cornering, pedal] = [0, -Math.min(1, speed / (1.5 * brakes))];
    if (Math.abs(cornering) > 0.5 * grip && random.happens(kerbs)) kerbFor = random.spread(0.1, 0.7);
    kerbFor -= TICK;
    const kerb = kerbFor > 0 ? rumble * grip : 0;
    heading += clamp((cornering * (1 + shudder * judder()) + kerb * random.normal()) / speed, 2) * TICK;
    if (track.heightAt(0) !== 0) body.vy += kerb * random.normal() * TICK;

    const seen = place + (speed * (0.5 + 0.15 * sloppiness * brakePoint())) / line.step;
    const limit = around(limits, seen) * (0.95 + sloppiness * (0.05 * nerve() + 0.02 * form()));
    if (spinFor <= 0) pedal = ease(pedal, clamp((limit - speed) / (feel * top), 1), pedalLag);
    if (Math.floor((6 * speed) / top) > gear) coastFor = gearChange;
    gear = Math.floor((6 * speed) / top);
    coastFor -= TICK;
    const power = thrust * Math.min(1, (0.4 * top) / speed) * (1 - 0.3 * (cornering / grip) ** 2);
    const drag = 0.35 * thrust * (speed / top) ** 2;
    speed = Math.max(1, speed + ((pedal < 0 ? pedal * brakes : coastFor > 0 ? 0 : pedal * power) - drag) * TICK);
    if (random.happens(mistakes)) {
      speed *= random.between(0.5, 0.95);
      heading += 0.1 * random.normal();
    }
    body.head(heading, speed);
    body.vy += (200 * (track.heightAt(trackProgress(body)) - body.y) - 20 * body.vy) * TICK;
    body.move();
    yield body;
  }
}
