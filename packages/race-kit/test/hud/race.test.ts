// @vitest-environment jsdom
import { expect, it } from 'vitest';
import { find, findAll, mount, standing, texts } from './page.js';

it('shows position, lap, times and speed', () => {
  const { show } = mount();
  expect(texts('.hud-place, .hud-lap, dd')).toEqual(['2nd/3', 'Lap 1/3', '0:10.00', '–:––.––', '–:––.––']);
  expect(texts('.hud-speed')).toEqual(['90km/h']);
  show({ car: { lap: 2, lapTime: 59_999, lastLap: 62_350, bestLap: 61_000, speed: -5 } });
  expect(texts('dd, .hud-speed')).toEqual(['0:59.99', '1:02.35', '1:01.00', '18reverse']);
  show({ race: { standings: [...Array.from({ length: 11 }, (_, i) => standing(`car ${i}`)), standing('me')] } });
  expect(texts('.hud-place')).toEqual(['12th/12']);
});

it('keeps names and the server’s words as text', () => {
  const name = '<img src=x>';
  const { show } = mount();
  show({ race: { standings: [standing('a', { name, connected: false }), standing('me')] } });
  expect(texts('.hud-standings li')).toEqual([`1${name}away`, '2meyou']);
  show({ race: { phase: 'results' } });
  expect(texts('.hud-results bdi')).toEqual([name, 'me']);
  show({ status: 'refused', problem: name });
  expect(texts('.hud-connection p')).toEqual([name]);
  expect(find('img')).toBeNull();
});

it('calls out the countdown, the wrong way, the final lap and the finish', () => {
  const { show } = mount();
  const calloutAfter = (changes) => {
    show(changes);
    return texts('.hud-callout strong').join();
  };
  expect([7001, 9999, 10_000, 11_000].map((drawTime) => calloutAfter({ drawTime }))).toEqual(['3', '1', 'Go!', '']);
  expect(calloutAfter({ car: { wrongWay: true } })).toBe('Wrong way');
  expect(calloutAfter({ car: { wrongWay: false, lap: 3, lapTime: 100 } })).toBe('Final lap');
  expect(calloutAfter({ car: { finished: true } })).toBe('Finished');
  expect(calloutAfter({ race: { standings: [standing('me', { finishTime: 5 })] } })).toBe('Finished 1st');
});

it('shows the results until the restart', () => {
  const { show } = mount();
  const standings = [
    standing('a', { finishTime: 61_000, bestLap: 20_000 }),
    standing('me', { finishTime: 62_250, bestLap: 19_500 }),
    standing('c', { lap: 2 }),
    standing('late', { waiting: true }),
  ];
  show({ race: { phase: 'results', restartsAt: 24_500, standings } });
  expect(texts('.hud-results h2, .hud-results p')).toEqual(['You came 2nd', 'Next race in 5 s']);
  expect(texts('td:nth-child(3)')).toEqual(['1:01.00', '+1.25', 'on lap 2', 'next race']);
  expect(texts('.hud-record')).toEqual(['0:19.50']);
  show({ race: { phase: 'countdown', startsAt: 23_000 } });
  expect(texts('.hud-results, .hud-callout strong')).toEqual(['3']);
});

it('tells the state of the connection, and offers a retry only when it has given up', () => {
  const { client, show } = mount();
  const message = () => texts('.hud-connection :is(strong, button)');
  expect(message()).toEqual([]);
  show({ status: 'reconnecting' });
  expect(message()).toEqual(['Connection lost. Reconnecting…']);
  Object.assign(client, { race: undefined, car: undefined });
  show({ status: 'refused' });
  expect(message()).toEqual(['Could not join the race', 'Try again']);
  expect(texts('.hud-dashboard, .hud-speed, .hud-map')).toEqual([]);
});

it('maps each car where it is drawn, until it leaves', () => {
  const { client, show } = mount();
  client.drawn.set('rival', client.race.track.stations[0]).set('third', { x: 1e6, z: -1e6 });
  show();
  const start = find('.hud-map-road').getAttribute('d').slice(1).split('L')[0];
  expect(findAll('circle').map((dot) => dot.getAttribute('transform'))).toEqual([
    `translate(${start})`,
    'translate(97.0 3.0)',
  ]);
  client.drawn.delete('third');
  show();
  expect(findAll('circle')).toHaveLength(1);
});

it('says why a car is see-through', () => {
  const { show } = mount();
  expect(texts('.hud-contact')).toEqual([]);
  show({ car: { seeThrough: 'latency' }, race: { standings: [standing('far', { seeThrough: 'latency' })] } });
  expect(texts('.hud-contact')[0]).toMatch(/pass through you.*250 ms/);
  expect(texts('.hud-standings small')).toEqual(['no contact']);
});
