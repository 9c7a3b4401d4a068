/** A motion is a function from ms to `[x, y, z]`. Unless it says otherwise, it is in metres on the y-up ground plane. */

export function seeded(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
}

export const line = (time) => [time / 100, 0, 0];

export const velocityOf = (motion, time) => motion(time + 1).map((x, axis) => (x - motion(time - 1)[axis]) * 500);

/** The angle about +y that turns +z to the direction of travel. */
export function headingOf(motion, time) {
  const [x, , z] = velocityOf(motion, time);
  return Math.atan2(x, z);
}

const STEP_MS = 10;

/** Tabulates three minutes of a motion whose velocity `[x, z]` is asked for step by step. */
function integrate(velocityAt) {
  const rows = [[0, 0, 0]];
  for (let time = 0; time < 180_000; time += STEP_MS) {
    const [vx, vz] = velocityAt(time);
    const [x, , z] = rows.at(-1);
    rows.push([x + (vx * STEP_MS) / 1000, 0, z + (vz * STEP_MS) / 1000]);
  }
  return (time) => {
    const index = Math.max(0, Math.floor(time / STEP_MS));
    return rows[index].map((x, axis) => x + (rows[index + 1][axis] - x) * (time / STEP_MS - index));
  };
}

/** Takes up a new velocity from `choose` every 0.3 to 2.3 s. */
function fickle(seed, choose) {
  const random = seeded(seed);
  let [velocity, wanted, until] = [[0, 0], [0, 0], 0];
  return integrate((time) => {
    if (time >= until) [wanted, until] = [choose(random), time + 300 + 2000 * random()];
    velocity = velocity.map((v, axis) => v + (wanted[axis] - v) * 0.08);
    return velocity;
  });
}

const polar = (size, angle) => [size * Math.sin(angle), size * Math.cos(angle)];

/** Motions with no pattern, by seed. */
export const WALKERS = {
  wanders(seed) {
    const random = seeded(seed);
    let [heading, turn] = [0, 0];
    return integrate(() => {
      turn += (random() - 0.5) * 0.5 - turn * 0.02;
      heading += turn / 100;
      return polar(3, heading);
    });
  },
  dodges: (seed) => fickle(seed, (random) => polar(5, (Math.floor(random() * 8) * Math.PI) / 4)),
  'stops and goes': (seed) => fickle(seed, (random) => polar(random() < 0.4 ? 0 : 1 + 4 * random(), random() * 7)),
};

const [STRAIGHT, RADIUS] = [120, 25];
const HALF_LAP = STRAIGHT + Math.PI * RADIUS;

/** A stadium: straights from (0, ±25) to (120, ±25), joined by half circles. It starts at (0, −25), going +x. */
export function stadium(distance) {
  const half = Math.floor(distance / HALF_LAP);
  const along = distance - half * HALF_LAP;
  const angle = Math.max(0, along - STRAIGHT) / RADIUS;
  const [x, z] = [Math.min(along, STRAIGHT) + RADIUS * Math.sin(angle), -RADIUS * Math.cos(angle)];
  return half % 2 === 0 ? [x, 0, z] : [STRAIGHT - x, 0, -z];
}

export const STADIUM_POINTS = Array.from({ length: 200 }, (_, i) => stadium((i * HALF_LAP) / 100));
export const LAP_MS = 20_000;

/** Laps the stadium: 28 m/s in mid-straight, 12 m/s in mid-corner. */
export function lapping(time) {
  const halves = (2 * time) / LAP_MS;
  return stadium(HALF_LAP * (halves + (0.4 / (2 * Math.PI)) * Math.sin(2 * Math.PI * halves)) + STRAIGHT / 2);
}

/** Follows `motion` until `from`, then slides straight on to a halt. */
export const spinningOff = (motion, from) => (time) => {
  if (time <= from) return motion(time);
  const slid = 1.5 * (1 - Math.exp((from - time) / 1500));
  return motion(from).map((x, axis) => x + velocityOf(motion, from)[axis] * slid);
};
