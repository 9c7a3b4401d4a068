// @vitest-environment jsdom
import { createRemotes } from '@ghostline/core';
import { expect, it } from 'vitest';
import { find, findAll, labelled, mount, texts } from './page.js';

function change(field, value) {
  field.value = value;
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type));
}

it('opens and closes, and shows the measured round trip either way', () => {
  mount('?panel=0');
  const header = labelled('Network');
  expect([header.textContent, header.getAttribute('aria-expanded'), texts('figure')]).toEqual([
    'Network 42 ms',
    'false',
    [],
  ]);
  header.click();
  expect([header.getAttribute('aria-expanded'), texts('figure').length]).toEqual(['true', 1]);
});

it('sets the link from presets and sliders', () => {
  const { client, show } = mount('?panel=1');
  labelled('GPRS').click();
  show();
  expect(client.link).toEqual({ roundTrip: 1000, jitter: 200, loss: 0.02, burstLength: 3 });
  expect(texts('.hud-field b, [aria-pressed=true]')).toEqual(['GPRS', '1000 ms', '200 ms', '2 %']);
  change(find('[aria-label=Loss]'), '7');
  change(find('[aria-label="Round trip"]'), '3000');
  show();
  expect(client.link).toEqual({ roundTrip: 3000, jitter: 200, loss: 0.07, burstLength: 3 });
  expect(texts('.hud-field b, [aria-pressed=true]')).toEqual(['3000 ms', '200 ms', '7 %']);
  labelled('Drop my connection for 2 s').click();
  expect(client.stall).toHaveBeenCalledWith(2000);
});

it('switches real remotes from one predictor to the next', () => {
  const { remotes } = mount('?panel=1&advanced=1');
  const real = createRemotes();
  remotes.configure.mockImplementation((options) => real.configure(options));
  let time = 0;
  const lagWith = (id) => {
    change(find('select'), id);
    for (const end = time + 5000; time < end; time += 50) {
      real.receive('car', { time, position: [time / 100, 0, 0], velocity: [10, 0, 0] }, time + 300);
      real.update(time + 300);
    }
    return (time + 250) / 100 - real.pose('car').position.x;
  };
  expect(lagWith('none')).toBeCloseTo(3);
  expect(lagWith('straight-line')).toBeCloseTo(0, 1);
  expect(lagWith('interpolation')).toBeGreaterThan(3);
  for (const id of ['razor', 'razor-two-way', 'razor-centre', 'dis-4', 'dis-7', 'dis-8', 'route-memory']) {
    expect(lagWith(id), id).toBeCloseTo(0, 1);
  }
});

it('picks a convergence from the URL or the list, and keeps it from one predictor to the next', () => {
  const { remotes } = mount('?panel=1&convergence=cubic-spline');
  const last = () => remotes.configure.mock.lastCall[0];
  const { predictor } = last();
  expect([predictor.name, last().convergence.name]).toEqual(['routeMemory', 'cubicSpline']);
  change(find('[aria-label=Smoothing]'), 'none');
  expect(last().predictor).toBe(predictor);
  change(find('[aria-label=Predictor]'), 'razor');
  expect([last().predictor.name, last().convergence]).toEqual(['razor', false]);
  change(find('[aria-label=Smoothing]'), 'default');
  expect(last()).toHaveProperty('convergence', undefined);
});

it('works the switches', () => {
  const { client, hud, show } = mount('?panel=1');
  for (const label of findAll('.hud-switch')) label.click();
  expect([hud.switches, client.autopilot]).toEqual([{ truePositions: false, debugLines: true }, true]);
  find('.hud-autopilot').click();
  show();
  expect([client.autopilot, findAll(':checked[role=switch]').length]).toEqual([false, 3]);
  expect(texts('.hud-battery p').join()).toContain('a card that sleeps on command 40% less');
});

it('calls the demo’s own predictor Ghostline, and keeps papers and radio models behind Advanced', () => {
  const predictor = { name: 'the demo’s' };
  const { remotes, show } = mount('?panel=1&battery=1', { predictor });
  const isShown = (words) => texts('option, .hud-switch, .hud-battery p').some((text) => text.includes(words));
  const advanced = ['Razor', 'DIS', 'Sigmoid', 'Debug lines', 'radio energy'];
  expect(texts('option')).toEqual(['Ghostline', 'Straight line', 'Interpolation', 'None']);
  expect(advanced.filter(isShown)).toEqual([]);
  labelled('Advanced').click();
  show();
  expect(advanced.filter(isShown)).toEqual(advanced);

  change(find('select'), 'razor');
  labelled('Advanced').click();
  show();
  expect(find('select').value).toBe('razor');
  change(find('select'), 'route-memory');
  expect(remotes.configure.mock.lastCall[0].predictor).toBe(predictor);
});

it('gives the reason for a saving that is a cost', () => {
  const { client, show } = mount('?panel=1&battery=1&advanced=1');
  const modelledEnergy = { 'forced-sleep': 0.1, wifi: -0.001, lte: -0.02 };
  Object.assign(client.batterySaver.savings, { traffic: -0.03, modelledEnergy });
  show();
  const [traffic, energy] = texts('.hud-battery p');
  expect(traffic).toMatch(/^3% more messages: asking/);
  expect(energy).toMatch(/10% less, Wi-Fi 0% less, LTE 2% more\. More, as the requests/);
});

it('weighs the mean errors by their samples', () => {
  const { show } = mount('?panel=1');
  expect(texts('.hud-legend span')).toEqual(['As drawn –', 'Straight line –']);
  const recent = [
    { time: 0, drawn: 1, straightLine: 10, samples: 3 },
    { time: 250, drawn: 5, straightLine: 30, samples: 1 },
  ];
  show({ errors: { recent } });
  expect(texts('.hud-legend span')).toEqual(['As drawn 2.00 m', 'Straight line 15.0 m']);
});

it('takes settings from the URL, with numbers over a preset', () => {
  const { client, hud, remotes } = mount('?link=3G&rtt=2500&loss=5&autopilot=1&ghosts&debug=0&predictor=none&room=x');
  expect([client.link, client.autopilot]).toEqual([{ roundTrip: 2500, jitter: 50, loss: 0.05, burstLength: 3 }, true]);
  expect(hud.switches).toEqual({ truePositions: true, debugLines: false });
  expect(remotes.configure.mock.calls).toEqual([[{ predictor: false, convergence: false }]]);
  expect(texts('.hud-problem')).toEqual([]);
});

it('says which settings in the URL it ignored, and why', () => {
  const { client, remotes } = mount('?rtt=9000&jitter=&predictor=<b>&panel=0');
  expect(texts('.hud-problem')).toEqual([
    'Ignored rtt=9000 in the address: it takes a number from 0 to 3000 (ms).',
    'Ignored jitter= in the address: it takes a number from 0 to 500 (ms).',
    expect.stringMatching(/^Ignored predictor=<b> in the address: it takes route-memory, /),
  ]);
  expect([client.link.roundTrip, remotes.configure.mock.calls]).toEqual([0, []]);
});

it('keeps a correction on show long enough to read', () => {
  const { client, show } = mount('?panel=1');
  const shown = [4, 0, 0, 0, 0].map((correction) => {
    show({ stats: { ...client.stats, correction } });
    return texts('.hud-note')[1].split('corrected ')[1];
  });
  expect(shown).toEqual(['4.00 m', '4.00 m', '4.00 m', '4.00 m', '0.00 m']);
});

it('links only to the pages that it is given, and keeps their text as text', () => {
  mount('?panel=1');
  expect(findAll('a')).toEqual([]);
  mount('?panel=1', { links: [{ text: '<b>Help</b>', href: '../help/' }] });
  expect(findAll('a').map((link) => [link.textContent, link.getAttribute('href')])).toEqual([
    ['<b>Help</b>', '../help/'],
  ]);
});
