// Arcade karts: flat out nearly everywhere, steered with keys, with skids, boosts, ramps and walls.
import { approach, Body, clamp, ease, type Simulation, TICK, wrapAngle } from './body.js';
import type { Random } from './random.js';
import { around, createTrack, curvatureAt, pointOn, progressOn, racingLine, type Track } from './track.js';

export interface KartGame {
  track: Track;
  top: number;
  /** In radians per second, at full lock. */
  turnRate: number;
  gravity: number;
  /** Places along the lap. */
  pads: number[];
  ramps: number[];
}

export function kartGame(random: Random): KartGame {
  const top = random.spread(14, 30);
  const turnRate = random.between(1.3, 2.4);
  const openness = random.spread(1, 2);
  const track = createTrack(random, {
    speed: 1.1 * top,
    seconds: random.between(20, 42),
    radii: [(0.8 * openness * top) / turnRate, (5 * openness * top) / turnRate],
    straight: 3,
    width: top * random.between(0.4, 0.8),
    slope: random.sometimes(0.8, 0.02, 0.2),
    bumps: random.sometimes(0.6, 0.01, 0.1),
  });
  const places = (most: number): number[] =>
    Array.from({ length: random.between(0, most) }, () => Math.floor(random.next() * track.centre.points.length));
  return { track, top, turnRate, gravity: random.between(9, 18), pads: places(5), ramps: places(2.5) };
}

export function* kart(random: Random, game: KartGame, pace: number): Simulation {
  const { track, turnRate, gravity, pads, ramps } = game;
  const top = game.top * pace;
  const line = racingLine(track, random.between(0.6, 1));
  const [progress, trackProgress] = [progressOn(line), progressOn(track.centre)];
  const sloppiness = random.spread(0.15, 2);
  // A practised driver does the same things at the same places, lap after lap.
  const placeDraws = line.points.map(random.next);
  const practice = 0.9 / (1 + sloppiness * sloppiness);
  const byPlace = (place: number): number => (random.chance(practice) ? around(placeDraws, place) : random.next());
  const [aside, aim] = [random.wander(random.spread(0.8, 2.5)), random.wander(random.spread(0.15, 0.4))];
  const [usesKeys, skids] = [random.chance(0.9), random.chance(0.65)];
  // It decides afresh after about `reaction` points of the line.
  const [lockTime, slip, reaction] = [random.between(0.12, 0.3), random.spread(0.02, 0.15), random.spread(1.2, 3.5)];
  const [lookAhead, thrust] = [random.between(0.55, 0.85), top * random.spread(0.13, 0.5)];
  const [nitros, crashes] = [random.sometimes(0.7, 0.03, 0.25), random.spread(0.003, 0.05) * sloppiness];
  const scrapes = random.spread(0.05, 0.8);
  // Tyres chatter in a skid, and some drivers pump the throttle.
  const [chatter, judder] = [random.sometimes(0.8, 0.05, 0.25), random.wander(0.05)];
  const [lifts, drag] = [random.sometimes(0.35, 0.1, 1.5), top * random.spread(0.1, 0.5)];
  let liftFor = 0;
  const [boostGain, boostFade] = [random.between(0.15, 0.35), top * random.spread(0.08, 0.4)];
  const body = Object.assign(new Body(), line.points[0]);
  let heading = body.bearingOf(line.points[1]);
  let [travel, speed, limit, key, wheel, skid, skidFor, decideAt, boostFor, boost] = [
    heading,
    0,
    top,
    0,
    0,
    0,
    0,
    0,
    0,
    0,
  ];
  let [point, lastGround] = [0, track.heightAt(0)];
  body.y = lastGround;

  function startBoost(gain: number, seconds: number, kick: number): void {
    boost = Math.max(gain, boostFor > 0 ? boost : 0);
    boostFor = seconds;
    speed = Math.max(speed, Math.min(speed + kick * top, top * (1 + boost)));
  }

  for (;;) {
    const place = progress(body);
    const target = pointOn(
      line,
      place + Math.max(speed * lookAhead, 0.25 * top) / line.step,
      aside() * sloppiness * 0.06 * top,
    );
    // A driver allows for the turn that the wheel has yet to make.
    const error = wrapAngle(body.bearingOf(target) - heading - 0.4 * wheel * turnRate * lockTime);
    const wanted =
      (2 * Math.max(speed, 5) * Math.sin(clamp(error, 1.5))) / body.rangeOf(target) / turnRate +
      (0.07 + 0.1 * sloppiness) * aim();
    if (!usesKeys) key = clamp(wanted, 1);
    if (place >= decideAt) {
      const lapPlace = place % line.points.length;
      decideAt = place - (lapPlace % reaction) + reaction * (1 + Math.min(0.9, 0.4 * sloppiness * random.next()));
      if (usesKeys) key = Math.abs(wanted) > (key * wanted > 0 ? 0.2 : 0.33) ? Math.sign(wanted) : 0;
      const bend = (curvatureAt(line, place + 8) * speed) / turnRate;
      if (
        skids &&
        !skid &&
        Math.abs(bend) > 0.3 &&
        wanted * bend > 0.1 &&
        around(placeDraws, place / 12) < 0.8 &&
        byPlace(place) < 0.8
      )
        [skid, skidFor] = [Math.sign(bend), 0];
      else if (skid && wanted * skid < 0.1) {
        if (skidFor > 0.8) startBoost(boostGain, skidFor > 1.5 ? 3.5 : 2.2, 0.15);
        skid = 0;
      }
    }
    skidFor += TICK;
    wheel = approach(wheel, skid ? 0.75 * skid + 0.5 * clamp(3 * (wanted - 0.75 * skid), 1) : key, 1 / lockTime);

    const along = trackProgress(body);
    const ground = track.heightAt(along);
    const isDown = body.y < ground + 0.15;
    heading += wheel * turnRate * Math.min(1, speed / (0.4 * top)) * (isDown ? 1 : 0.3) * TICK;
    if (isDown) travel = ease(travel, heading, slip) + skid * chatter * turnRate * judder() * TICK;
    for (; point < along; point++) {
      const here = point % line.points.length;
      if (pads.includes(here) && random.chance(1 - 0.15 * sloppiness)) startBoost(2 * boostGain, 3, 0.25);
      if (byPlace(here) < nitros / 15) startBoost(boostGain, 0.7 + 1.8 * byPlace(here + 1), 0);
      if (byPlace(here + 2) < scrapes / 15) travel += 0.25 * (byPlace(here + 3) - 0.5);
      if (ramps.includes(here)) body.vy += speed * random.between(0.17, 0.22);
    }
    boostFor -= TICK;
    limit = boostFor > 0 ? Math.max(limit, top * (1 + boost)) : approach(limit, top, boostFade);
    speed = Math.abs(wanted) > 1.5 && speed > 0.6 * top ? speed - top * TICK : Math.min(limit, speed + thrust * TICK);
    if (random.happens(lifts)) liftFor = random.spread(0.1, 0.6);
    liftFor -= TICK;
    if (liftFor > 0 && speed > 0.5 * top) speed -= (thrust + drag) * TICK;
    if (random.happens(crashes)) {
      speed *= random.chance(0.5) ? random.between(0.05, 0.6) : random.between(0.7, 0.95);
      travel = heading += 0.3 * random.normal();
    }

    body.head(travel, speed);
    const spring = 300 * (ground - body.y) + 25 * (clamp((ground - lastGround) / TICK, 0.5 * top) - body.vy);
    body.vy += Math.max(-gravity, isDown ? spring : -gravity) * TICK;
    lastGround = ground;
    body.move();
    yield body;
  }
}
