import * as core from '@ghostline/core';
import { createLink } from '@ghostline/lab/link';
import { getTrack } from '@ghostline/race-kit';
import { expect, it } from 'vitest';
import { createCar } from '../.vitepress/live/car.js';
import { PERFECT } from '../.vitepress/live/network.js';
import { scoresOf } from '../.vitepress/live/scores.js';
import { CONVERGENCES, codeOf, PREDICTORS, planOf, readSettings, writeSettings } from '../.vitepress/live/settings.js';
import { Simulation } from '../.vitepress/live/simulation.js';

const track = getTrack('kart');

function run(plans, network) {
  const simulation = new Simulation(createCar(track, 'ace'), true);
  simulation.follow(plans, { ...PERFECT, ...network });
  return simulation;
}
const errorsOf = (simulation) => scoresOf(simulation).map(({ meanError }) => meanError);

it('runs every choice of the playground', () => {
  const settings = readSettings('');
  const choices = [
    ...Object.keys(PREDICTORS).map((predictor) => ({ predictor, convergence: 'default' })),
    ...Object.keys(CONVERGENCES).map((convergence) => ({ predictor: 'straight-line', convergence })),
  ];
  const plans = choices.map((choice) => planOf(choice, settings));
  for (const error of errorsOf(run(plans, { latency: 100 }))) expect(error).toBeLessThan(track.width);
});

/** How far behind a car at 20 m/s the printed options draw it, in a game whose snapshots have no time. */
function pasted(choice, settings) {
  const scope = {
    ...core,
    course: core.createCourse([
      [0, 0, 0],
      [500, 0, 0],
    ]),
  };
  const options = new Function(...Object.keys(scope), `return ${codeOf(choice, settings)}`)(...Object.values(scope));
  const warnings = [];
  const remotes = core.createRemotes({ ...options, onWarning: (text) => warnings.push(text) });
  const link = createLink({ latency: settings.latency });
  for (let now = 0; now <= 6000; now += 20) {
    if (now % 100 === 0) link.send({ position: [now / 50, 0, 0], velocity: [20, 0, 0] }, now);
    for (const { message } of link.receive(now)) remotes.receive('car', message, now);
    remotes.update(now);
  }
  return { behind: 120 - remotes.pose('car').position.x, warnings };
}

it('prints options that keep up with the car when pasted into a game with no shared clock', () => {
  const settings = readSettings('?latency=300');
  for (const predictor of Object.keys(PREDICTORS)) {
    const { behind, warnings } = pasted({ predictor, convergence: 'default' }, settings);
    expect(warnings).toEqual([]);
    if (!['interpolation', 'none'].includes(predictor)) expect(Math.abs(behind), predictor).toBeLessThan(1);
  }
  for (const convergence of Object.keys(CONVERGENCES)) {
    const { behind } = pasted({ predictor: 'straight-line', convergence }, { ...settings, course: 'unknown' });
    expect(Math.abs(behind), convergence).toBeLessThan(1);
  }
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
