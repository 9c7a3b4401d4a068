import { describe, expect, it } from 'vitest';
import { most, steps } from './support/play.js';
import { disc, KICK, nudge, playTable } from './support/table.js';

describe('a shot that the player fires', () => {
  const firing = (life) => ({ start: { me: disc(0) }, input: (tick) => ({ fire: tick === 20, life }) });

  it.each([
    [30, Infinity],
    [4, Infinity],
    [60, 5],
  ])('appears in that tick and lives once: for %i ticks, with a radius of %d', (life, radius) => {
    const { drawn, spawns, despawns } = playTable({ ...firing(life), radius });
    expect(drawn('shot 20')[0].tick).toBe(20);
    expect([spawns, despawns]).toEqual([['me', 'shot 20'], ['shot 20']]);
    expect(most(steps(drawn('shot 20')).map((step) => Math.abs(step - 0.8)))).toBeLessThan(0.05);
  });

  it('goes away if the server refuses it', () => {
    const { drawn, despawns } = playTable({ ...firing(60), server: (_, __, inputs) => (inputs.me = {}) });
    expect(drawn('shot 20').at(-1).tick).toBe(28);
    expect(despawns).toEqual(['shot 20']);
  });

  it('comes back if the server has it live longer', () => {
    const server = (_, tick, inputs) => (inputs.me = { fire: tick === 20, life: 500 });
    const send = (state) => (state.tick < 36 ? undefined : state);
    expect(
      playTable({ ...firing(5), server, send })
        .drawn('shot 20')
        .at(-1).tick,
    ).toBe(150);
  });
});

describe.each([
  ['reports its effects', (state) => state],
  ['does not', (state) => ({ ...state, effects: undefined })],
])('an effect, where the server %s,', (_, send) => {
  const HIT = { key: 'me hits ball', tick: expect.any(Number) };

  it('plays once, however often its tick is replayed', () => {
    const server = (table) => table.edit(({ rock }) => (rock.position[0] += 1));
    const { effects, denied, replays } = playTable({ start: { ...KICK.start, rock: disc(0, 9) }, server, send });
    expect(replays).toBeGreaterThan(40);
    expect([effects, denied]).toEqual([[HIT], []]);
  });

  it('plays once when a correction moves it by a tick or two', () => {
    const server = nudge('ball', 47, (ball) => (ball.position[0] += 0.2));
    const { effects, denied } = playTable({ ...KICK, server, send });
    expect([effects, denied]).toEqual([[HIT], []]);
  });

  it('is denied if it did not happen', () => {
    const { effects, denied } = playTable({
      ...KICK,
      server: nudge('ball', 47, (ball) => (ball.position[2] = 5)),
      send,
    });
    expect(effects).toEqual([HIT]);
    expect(denied).toHaveLength(1);
    expect(denied[0]).toBe(effects[0]);
  });
});

it('plays an effect that only the server saw, once', () => {
  const start = { me: disc(0), a: disc(50, 0, 5), b: disc(56) };
  expect(playTable({ start, radius: 5 }).effects.map(({ key }) => key)).toEqual(['a hits b']);
});
