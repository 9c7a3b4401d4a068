/** A 10 s lap of an ellipse, or of a figure of eight, on the x-z plane or, scaled, on x-y. */
export function lapAt(time, { pace = 1, wide = 0, unit = 1, flat = false, eight = false } = {}) {
  const rate = (pace * 2 * Math.PI) / 10;
  const angle = (rate * time) / 1000;
  const k = eight ? 2 : 1;
  const [a, b] = [(60 + wide) * unit, (30 + wide) * unit];
  const place = (x, y) => (flat ? { x, y, z: 0 } : { x, y: 0, z: y });
  return {
    time,
    position: place(a * Math.cos(angle), b * Math.sin(k * angle)),
    velocity: place(-a * rate * Math.sin(angle), b * k * rate * Math.cos(k * angle)),
  };
}

export const drive = (ms, options) => Array.from({ length: ms / 20 + 1 }, (_, i) => lapAt(i * 20, options));
export const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
export const sentBy = (sender, states) => states.map((state) => sender.update(state)).filter(Boolean);
export const SEEDED = { seed: 4, numRuns: 25 };
