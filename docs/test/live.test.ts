import { getTrack } from '@ghostline/race-kit';
import { expect, it } from 'vitest';
import { SCENES } from '../.vitepress/live/scenes.js';
import { CONVERGENCES, PREDICTORS, planOf, readSettings, writeSettings } from '../.vitepress/live/settings.js';
import { Simulation } from '../.vitepress/live/simulation.js';

const track = getTrack('kart');
const PERFECT = { latency: 0, jitter: 0, loss: 0, rate: 10, transport: 'udp' };

function run(plans, network) {
  const simulation = new Simulation(track, 'ace', true);
  simulation.follow(plans, { ...PERFECT, ...network });
  return simulation;
}
const errorsOf = ({ ghosts }) => ghosts.map((ghost) => ghost.score().meanError);

it('shows what the front page says: route memory holds the road, and the straight line leaves it', () => {
  const scene = SCENES['route-memory'];
  const [ours, straight] = errorsOf(run(scene.ghosts(0, track), scene.network));
  expect(scene.network.latency).toBe(2000);
  expect(ours).toBeLessThan(track.width / 2);
  expect(straight).toBeGreaterThan(track.width);
});

it.each(Object.entries(SCENES).filter(([, { knob }]) => knob))('answers to the slider of %s', (_, scene) => {
  const { min, max } = scene.knob;
  const [[low], [high]] = [min, max].map((value) =>
    errorsOf(run(scene.ghosts(value, track).slice(0, 1), scene.network)),
  );
  expect(low + high).toBeLessThan(Number.POSITIVE_INFINITY);
  expect(low).not.toBe(high);
});

it('runs every choice of the playground', () => {
  const settings = readSettings('');
  const choices = [
    ...Object.keys(PREDICTORS).map((predictor) => ({ predictor, convergence: 'default' })),
    ...Object.keys(CONVERGENCES).map((convergence) => ({ predictor: 'straight-line', convergence })),
  ];
  const plans = choices.map((choice) => planOf(choice, settings));
  for (const error of errorsOf(run(plans, { latency: 100 }))) expect(error).toBeLessThan(track.width);
});

it('loses what is sent while the link is cut, and then recovers', () => {
  const simulation = run([{ label: '', remotes: { predictor: false, convergence: false } }], {});
  const gapAfter = (ms) => {
    for (let time = 0; time < ms; time += 50) simulation.advance(50);
    const { drawn, truth } = simulation.ghosts[0].frames.at(-1);
    return Math.hypot(drawn.x - truth.x, drawn.z - truth.z);
  };
  simulation.cut(3000);
  expect(gapAfter(2500)).toBeGreaterThan(30);
  expect(gapAfter(1000)).toBeLessThan(6);
});

it('reads back the address that it wrote', () => {
  const address =
    '?latency=250&jitter=0&loss=10&rate=5&transport=tcp&track=quarry&driver=you&course=unknown&ghost=razor.none&ghost=dis-4.linear';
  expect(writeSettings(readSettings(address))).toBe(address);
});

it('takes defaults for a faulty address, and holds numbers in range', () => {
  expect(readSettings('?loss=lots&track=constructor&ghost=toString&ghost=razor.zip')).toEqual(readSettings(''));
  expect(readSettings('?latency=1e9&rate=-4')).toMatchObject({ latency: 3000, rate: 1 });
});
