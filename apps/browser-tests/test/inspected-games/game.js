// What the three games share. Each draws the plane z = 0, with about 20 units of it from top to bottom.
const query = new URLSearchParams(location.search);

export const canvas = document.querySelector('canvas');
export const isInterpolated = query.has('interpolated');
export const [BACKGROUND, BODY, POST] = ['#1c2430', '#40e0d0', '#3050ff'];
/** Where the still entity's snapshots put it, and where the game draws it. A post stands at the first. */
export const [SENT, DRAWN] = [
  [5, 3],
  [-2, -4],
];
export const ids = query.has('still') ? ['still'] : ['ann', 'bob', '<img src=x onerror=alert(1)>'];

/** Sends snapshots that are 40 ms old, in one reused object, to whatever ghosts `game.ghosts` then is. */
export function play(game, scale = 1) {
  const scaled = (point) => point.map((value) => scale * value);
  const snapshot = {};
  window.game = Object.assign(game, { keys: [], presses: 0 });
  canvas.addEventListener('keydown', ({ key }) => game.keys.push(key));
  window.addEventListener('pointerdown', () => game.presses++);
  setInterval(() => {
    const time = performance.now() - 40;
    for (const [i, id] of ids.entries()) {
      const angle = time / 1000 + 2 * i;
      const circling = [2 + (3 + i) * Math.cos(angle), (3 + i) * Math.sin(angle)];
      Object.assign(snapshot, {
        time: query.has('untimed') ? undefined : time,
        position: scaled(id === 'still' ? SENT : circling),
      });
      game.ghosts.receive(id, snapshot);
      if (id === 'still') game.ghosts.override(id, drawn);
    }
  }, 100);
  const drawn = () => ({ position: scaled(DRAWN) });
}
