import { createResourceManager, type Entity, type Variant } from '@ghostline/power';
import { createRadios, LATENCY, Phone } from './phone.js';
import { type Scenario, TICK } from './scenario.js';

/** The link is stepped this often, in ms. */
const STEP = 10;

export interface Outcome {
  /** Modelled joules for each of `createRadios`, with windows and without. */
  energy: number[];
  baseline: number[];
  packets: number;
  important: number;
  missed: number;
  /** The ms of windows that each rule gave. */
  byRule: Map<string, number>;
}

/** One player's radios with no windows, and so with no signals either. */
function alwaysOn(duration: number): number[] {
  return createRadios().map((radio) => {
    for (let now = 0; now < duration; now += TICK) {
      radio.packet(now);
      radio.packet(now + LATENCY);
    }
    return radio.report(duration).modelledEnergy;
  });
}

/** Plays a scenario over the real gates and manager. Without `gambles`, Full goes by geometry alone. */
export function simulate({ options, ticks }: Scenario, variant: Variant, gambles = true): Outcome {
  const manager = createResourceManager({ ...options, variant, ...(gambles ? {} : { unengaged: 0, overrun: 0 }) });
  const phones = ticks[0].map((moment) => new Phone(moment, variant));
  const duration = ticks.length * TICK;
  const byRule = new Map<string, number>();
  for (let now = 0; now < duration; now += STEP) {
    for (const phone of phones) phone.step(now);
    const moments = ticks[now / TICK];
    if (!moments) continue;
    for (const [id, phone] of phones.entries()) phone.play(moments[id], now);

    // The server has only what clients have sent it, and what it rules on itself: deaths, starts and finishes.
    const known = phones.map(({ heard: { moment, time } }, id): Entity => {
      const { x, y, vx, vy, facing } = moment;
      return { id, x, y, vx, vy, facing, age: now - time, latency: LATENCY, absentFor: moments[id].absentFor };
    });
    manager.update(variant === 'full' ? known : [], now);
    for (const [id, { heard }] of phones.entries()) {
      if (heard.moment.target !== undefined) manager.interact(id, heard.moment.target);
    }
    for (const [id, { server }] of phones.entries()) {
      server.send({ moment: moments[id], time: now }, now, 'state');
      if (!server.request) continue;
      const { duration: length, rule } = manager.decide(id, gambles ? server.request.calm : 0);
      if (rule && server.grant(length, now)) byRule.set(rule, (byRule.get(rule) ?? 0) + length);
    }
  }
  const baseline = alwaysOn(duration).map((joules) => joules * phones.length);
  const important = ticks.flat().filter((moment) => moment.important).length;
  return {
    energy: baseline.map((_, i) =>
      phones.reduce((sum, { radios }) => sum + radios[i].report(duration).modelledEnergy, 0),
    ),
    baseline,
    packets: ticks.length * phones.length,
    important,
    missed: important - phones.reduce((sum, { delivered }) => sum + delivered, 0),
    byRule,
  };
}
