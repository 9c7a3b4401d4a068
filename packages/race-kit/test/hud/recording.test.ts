// @vitest-environment jsdom
import { expect, it, vi } from 'vitest';
import { getTrack } from '../../src/track/track.js';
import { labelled, mount, texts } from './page.js';

it('saves every car on the present track, even while the panel is shut', async () => {
  const { events, hud, show } = mount('?panel=0');
  events.emit('snapshot', 'old', { time: 1, position: [9, 9, 9] });
  events.emit('track', getTrack('kart'));
  events.emit('snapshot', 'rival', { time: 20_050, position: [1, 0, 2], velocity: [3, 0, 4], rotation: 0.5 });
  show({ drawTime: 20_100, car: { position: { x: 5, y: 0, z: 6 } } });
  show({ drawTime: 20_110, car: { position: { x: 70, y: 0, z: 0 }, resets: 1 } });

  URL.createObjectURL = vi.fn(() => 'blob:laps');
  const click = vi.spyOn(HTMLAnchorElement.prototype, 'click').mockImplementation(() => {});
  labelled('Download').click();
  expect(click.mock.contexts[0].download).toBe('ghostline-kart.csv');
  const reader = new FileReader();
  reader.readAsText(URL.createObjectURL.mock.calls[0][0]);
  await new Promise((resolve) => reader.addEventListener('load', resolve));
  expect(reader.result.trim().split('\n').slice(2)).toEqual([
    '20050,1,0,2,3,0,4,,,,,0.5,,"rival"',
    '20100,5,0,6,,,,,,,,0,,"you"',
    '20110,70,0,0,,,,,,,,0,1,"you"',
  ]);

  hud.dispose();
  expect(events.eventNames()).toEqual([]);
});

it('keeps the last race through the next countdown and a restart of the server, and says how much it holds', () => {
  const { events, show } = mount('?panel=1');
  show({ drawTime: 62_000 });
  expect(texts('.hud-download')).toEqual(['Download this race: Kart Yard, 42 s']);
  for (const drawTime of [70_000, 80_000]) {
    events.emit('track', getTrack('orchard'));
    show({ drawTime, race: { startsAt: drawTime + 5000 } });
    show({ drawTime: drawTime + 3000 });
    expect(texts('.hud-download')).toEqual([
      'Download this race: Orchard Park, 3 s',
      'Download the last race: Kart Yard, 42 s',
    ]);
  }
  const click = vi.spyOn(HTMLAnchorElement.prototype, 'click').mockImplementation(() => {});
  URL.createObjectURL = () => 'blob:laps';
  labelled('Download the last').click();
  expect(click.mock.contexts.at(-1).download).toBe('ghostline-kart.csv');
});
