import { Object3D, Vector3 } from 'three';
import { expect, test } from 'vitest';
import {
  bucketSync,
  buildStrategies,
  createCodec,
  createGhosts,
  createSender,
  deltaCausality,
  errorThreshold,
  hybridStrategy,
  straightLine,
} from '../src/index.js';

const circling = (time) => ({
  time,
  position: new Vector3(30 * Math.cos(time / 1000), 0, 30 * Math.sin(time / 1000)),
  velocity: new Vector3(-30 * Math.sin(time / 1000), 0, 30 * Math.cos(time / 1000)),
});
const lap = Array.from({ length: 751 }, (_, i) => circling(i * 20));

test('a strategy sender keeps a mesh on its car with heartbeats alone, through the codec', () => {
  const predictor = hybridStrategy({ strategies: buildStrategies([lap]) });
  const codec = createCodec();
  const sender = createSender({ predictor, codec, rule: errorThreshold({ distance: 0.5 }) });
  let [now, packets] = [0, 0];
  const ghosts = createGhosts({ predictor, heartbeat: 5000, clock: () => now });
  const mesh = new Object3D();
  ghosts.bind('a', mesh);
  for (const state of lap) {
    now = state.time;
    const snapshot = sender.update(state);
    if (snapshot && ghosts.receive('a', codec.decode(codec.encode(snapshot))) === 'accepted') packets++;
    ghosts.update();
    expect(mesh.position.distanceTo(state.position)).toBeLessThan(0.5);
  }
  expect(packets).toBe(4);
});

test.each([deltaCausality, bucketSync])('%o with dead reckoning draws one mesh alike at any delay', (create) => {
  const [near, far] = [0, 100].map((delay) => {
    let now = 0;
    const playout = create();
    const ghosts = createGhosts({
      predictor: straightLine(),
      convergence: false,
      clock: () => now,
      drawTime: () => playout.shownTime(now),
    });
    const mesh = new Object3D();
    ghosts.bind('a', mesh);
    for (; now < 2000; now += 20) {
      if (now >= delay && now % 100 === 0) playout.add({ ...circling(now - delay), sender: 'a' }, now);
      for (const message of playout.release(now)) ghosts.receive(message.sender, message);
      ghosts.update();
    }
    expect(mesh.position.distanceTo(circling(playout.shownTime(1980)).position)).toBeLessThan(0.3);
    return mesh.position;
  });
  expect(near).toEqual(far);
});
