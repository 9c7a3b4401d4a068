import { createRoom, readJoinRequest, TICK_MS } from '@ghostline/race-kit/room';
import fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { readServerMessage } from '../../../packages/race-kit/src/protocol/messages.js';
import { connect, join, serve, until } from './sockets.js';

const seed = 6;
const text = fc.oneof(fc.string(), fc.string({ unit: 'binary' }));
const number = fc.oneof(fc.double(), fc.maxSafeInteger(), fc.nat(2000), fc.constantFrom(-1, 0.5, 1e15, 1e308));
const inputs = fc.stringMatching(/^([0-9A-Za-z-][\w-]){1,700}$/, { size: 'large' });
const nearMiss = fc.dictionary(
  fc.constantFrom('type', 'from', 'inputs', 'sent', 'signal', 'roundTrip', 'id', '__proto__', 'constructor'),
  fc.oneof(fc.constantFrom('ping', 'inputs', 'quiet', 'state'), number, inputs, fc.jsonValue()),
);
const often = (usual, odd) => fc.oneof({ arbitrary: usual, weight: 4 }, odd);
const signal = fc.record({
  kind: often(fc.constantFrom('request', 'request', 'wake', 'grant'), fc.jsonValue()),
  sequence: often(fc.nat(5), number),
  calm: often(fc.nat(70_000), number),
});
const wellFormed = fc.oneof(
  fc.record({
    type: fc.constant('quiet'),
    signal: often(signal, fc.jsonValue()),
    roundTrip: often(fc.nat(4000), number),
  }),
  fc.record({ type: fc.constant('ping'), sent: number }),
  fc.record({ type: fc.constant('inputs'), from: often(fc.nat(30), number), inputs }),
);
const message = fc.oneof(
  { arbitrary: wellFormed.map((value) => JSON.stringify(value)), weight: 12 },
  nearMiss.map((value) => JSON.stringify(value)),
  fc.tuple(wellFormed, fc.nat(60)).map(([value, length]) => JSON.stringify(value).slice(0, length)),
  fc.oneof(fc.json(), text, fc.uint8Array(), fc.constant(`${'['.repeat(1000)}${']'.repeat(1000)}`)),
);
const query = fc.dictionary(
  fc.constantFrom('room', 'name', 'track', 'laps', 'bots', 'seed', 'countdown', 'resume'),
  fc.oneof(text, number.map(String), fc.constantFrom('1', '8', 'kart', '__proto__', 'constructor')),
  { maxKeys: 3 },
);

/** Races a bystander beside a player who sends `messages`, and gives all that the bystander was told. */
function raceBeside(messages, onAnswer = () => {}) {
  let tick = 0;
  const { settings } = readJoinRequest(new URLSearchParams('track=kart&bots=0&countdown=2&seed=1')).value;
  const room = createRoom(settings, () => (tick + 0.5) * TICK_MS);
  const heard = [];
  const close = vi.fn();
  room
    .join({ send: (sent) => heard.push(sent), close }, { name: '' })
    .message(JSON.stringify({ type: 'inputs', from: 1, inputs: 'Vu'.repeat(240) }));
  const player = room.join({ send: onAnswer, close: () => {} }, { name: '' });
  for (; tick < 240; tick += 12) {
    if (tick / 12 < messages.length) player.message(messages[tick / 12]);
    room.advance();
  }
  expect(close).not.toHaveBeenCalled();
  return heard.map(readServerMessage);
}

it("no messages throw, spoil what another player is told, or move that player's car", () => {
  const ownOf = (heard) => heard.findLast(({ value }) => value?.type === 'state').value.own;
  const undisturbed = ownOf(raceBeside([]));
  expect(Math.hypot(undisturbed.racer.vx, undisturbed.racer.vz)).toBeGreaterThan(5);
  const answers = new Set();
  const property = fc.property(fc.array(message, { maxLength: 20 }), (messages) => {
    const heard = raceBeside(messages, (sent) => answers.add(readServerMessage(sent).value.type));
    expect(heard.filter(({ problem }) => problem)).toEqual([]);
    expect(ownOf(heard)).toEqual(undisturbed);
  });
  fc.assert(property, { seed, numRuns: 150 });
  expect([...answers].sort()).toEqual(['pong', 'quiet', 'state', 'truth', 'welcome']);
});

it('a client reads a damaged state as a problem, or with every number finite', () => {
  const state = JSON.stringify(raceBeside([]).findLast(({ value }) => value.type === 'state').value);
  const values = [...state.matchAll(/(?<=":)[^,{}[\]]+/g)];
  const junk = fc.oneof(fc.json(), text, fc.constantFrom('1e999', '-1e999', '1e308', 'null'));
  const property = fc.property(fc.constantFrom(...values), junk, (found, damage) => {
    const { value, problem } = readServerMessage(
      state.slice(0, found.index) + damage + state.slice(found.index + found[0].length),
    );
    expect(problem === undefined).toBe(value !== undefined);
    JSON.stringify(value, (_, each) => {
      if (typeof each === 'number') expect(Math.abs(each)).toBeLessThanOrEqual(1e15);
      return each;
    });
  });
  fc.assert(property, { seed, numRuns: 1000 });
});

it('over real sockets, any query and messages end in an answer or a reasoned close', async () => {
  const faults = vi.spyOn(console, 'error');
  onTestFinished(() => faults.mockRestore());
  const server = await serve({ maxRooms: 200 });
  const other = await join(server, 'bots=0');
  let run = 0;
  const property = fc.asyncProperty(query, fc.array(message, { maxLength: 5 }), async (fields, messages) => {
    other.ping();
    const player = connect(server, new URLSearchParams({ room: `run-${run++}`, bots: '0', ...fields }));
    await until(() => player.welcome || player.closed);
    for (const each of messages) player.socket.send(each, () => {});
    // No ping is answered in a quiet window, so it is ended first.
    const wake = { type: 'quiet', signal: { kind: 'wake', sequence: Number.MAX_SAFE_INTEGER }, roundTrip: 0 };
    if (!player.closed) player.send(wake);
    if (!player.closed) player.ping(123.456);
    await until(() => player.pong?.sent === 123.456 || player.closed);
    if (player.closed && player.closed.code !== 1009) {
      expect(player.closed).toEqual({ code: 4000, reason: expect.stringMatching(/\w/) });
    }
    player.socket.close(1000);
  });
  await fc.assert(property, { seed, numRuns: 80 });
  await other.nextState();
  expect(faults).not.toHaveBeenCalled();
});
