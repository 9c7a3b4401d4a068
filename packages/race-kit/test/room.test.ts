import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CONTROLS_CODEC } from '../src/protocol/inputs.js';
import { readServerMessage } from '../src/protocol/messages.js';
import { createRoom, LONGEST_MESSAGE, readJoinRequest, TICK_MS } from '../src/room/index.js';

const FLAT_OUT = 'Vu';
const BRAKE = 'V7';
const request = (query) => readJoinRequest(new URLSearchParams(query));

function open(query) {
  let now = 0;
  const room = createRoom(request(`${query}&seed=1&countdown=1`).value.settings, () => now);
  function join(resume?) {
    const player = { states: 0 };
    const peer = {
      send(text) {
        const { value, problem } = readServerMessage(text);
        expect(problem).toBeUndefined();
        player[value.type] = value;
        if (value.type === 'state') player.states++;
      },
      close: (code, reason) => Object.assign(player, { code, reason }),
    };
    const events = room.join(peer, { name: '', resume });
    const drive = (from, inputs) => events.message(JSON.stringify({ type: 'inputs', from, inputs }));
    return Object.assign(player, events, { drive });
  }
  function runTo(tick, stride = () => TICK_MS) {
    const end = tick * TICK_MS + 1;
    while (now < end) {
      now = Math.min(end, now + stride());
      room.advance();
    }
  }
  return { room, join, runTo };
}

describe('the late-input rule', () => {
  function afterSending(send) {
    const { join, runTo } = open('bots=0');
    const player = join();
    send(player.drive, runTo, player);
    runTo(180);
    return player.state.own;
  }
  const onTime = afterSending((drive) => drive(1, FLAT_OUT.repeat(180)));

  it('gives a burst after a stall the same result as inputs on time, and holds the car meanwhile', () => {
    const late = afterSending((drive, runTo, player) => {
      drive(1, FLAT_OUT.repeat(70));
      runTo(174);
      expect(player.state.own.tick).toBe(70);
      drive(1, FLAT_OUT.repeat(180));
    });
    expect(onTime.racer.distance).toBeGreaterThan(10);
    expect(late).toEqual(onTime);
  });

  it('gives nothing for inputs sent early, twice, or changed afterwards', () => {
    const eager = afterSending((drive) => {
      for (const from of [1, 1, 601, 1201]) drive(from, FLAT_OUT.repeat(600));
      drive(1, BRAKE.repeat(600));
    });
    expect(eager).toEqual({ ...onTime, received: 600 });
  });

  it('drives a packet as it does the same inputs as text', () => {
    const input = { steer: 0, throttle: 1, brake: 0 };
    const packet = CONTROLS_CODEC.encode(Array.from({ length: 180 }, (_, i) => ({ tick: i + 1, input })));
    expect(afterSending((_drive, _runTo, player) => player.message(JSON.stringify(packet)))).toEqual(onTime);
  });

  it('acknowledges nothing past a gap', () => {
    expect(afterSending((drive) => drive(2, FLAT_OUT.repeat(179))).received).toBe(0);
  });

  it('drives ticks older than 3 s without the player, and takes no input for them', () => {
    const { join, runTo } = open('bots=0');
    const player = join();
    runTo(360);
    expect(player.state.own.tick).toBe(180);
    player.drive(1, FLAT_OUT.repeat(180));
    runTo(366);
    expect(player.state.own.racer.vx).toBe(0);
  });
});

describe('a room', () => {
  it('keeps 60 ticks and 10 states a second under an uneven timer', () => {
    const { join, runTo } = open('bots=1');
    const player = join();
    let calls = 0;
    runTo(1200, () => 3 + ((calls++ * 7) % 50));
    expect([player.state.tick, player.states]).toEqual([1200, 200]);
  });

  it('ranks by finish, closes 25 s after the winner, and restarts on the next track', () => {
    const { join, runTo } = open('track=kart&laps=2');
    const player = join();
    const wait = (tick) => {
      player.message('{"type":"ping","sent":0}');
      runTo(tick);
    };
    for (const tick of [1200, 2400, 3600]) wait(tick);
    const { cars, race } = player.state;
    const finishes = cars.slice(0, 4).map((car) => car.finishTick);
    expect(finishes).toEqual([...finishes].sort((a, b) => a - b));
    expect(cars[4]).toMatchObject({ id: 'player-1', finishTick: null });
    expect(race.endTick).toBe(finishes[0] + 25 * 60);
    wait(race.restartTick + 6);
    expect(player.state.race).toMatchObject({ number: 2, track: 'orchard', endTick: null });
    for (const car of player.state.cars) expect(car).toMatchObject({ lap: 1, vx: 0, bestLap: null, resets: 1 });
  });

  it('starts a latecomer last, on the lap of the last car', () => {
    const { join, runTo } = open('track=kart&laps=5&bots=2');
    runTo(2400);
    const player = join();
    runTo(2406);
    expect(player.state.cars.map(({ id, lap }) => `${id} ${lap}`)).toEqual(['bot-1 3', 'bot-2 3', 'player-1 3']);
  });

  it('holds a lost car for its token alone, for 20 s', () => {
    const { room, join, runTo } = open('bots=0');
    const first = join();
    first.closed(1006);
    const stranger = join('guess');
    expect(stranger.welcome.id).toBe('player-2');
    stranger.closed(1000);
    runTo(1140);
    const again = join(first.welcome.token);
    expect(again.welcome.id).toBe('player-1');
    again.closed(1006);
    runTo(2280);
    expect(room.isEmpty).toBe(false);
    runTo(2400);
    expect(room.isEmpty).toBe(true);
  });

  it('drops a peer that is silent for 30 s', () => {
    const { join, runTo } = open('bots=0');
    const player = join();
    runTo(1740);
    expect(player.code).toBeUndefined();
    runTo(1860);
    expect(player.code).toBe(4001);
  });

  it('begins a new race after its host has slept', () => {
    const { join, runTo } = open('bots=1');
    runTo(6_000_000, () => Infinity);
    const player = join();
    runTo(6_000_006);
    expect(player.state.race).toMatchObject({ number: 2, startTick: 6_000_060 });
  });
});

describe('messages from a client', () => {
  it.each([
    ['{', /not JSON/],
    [new Uint8Array(2), /not text/],
    ['null', /message/],
    ['{"type":"state"}', /type/],
    ['{"type":"ping","sent":1e999}', /sent/],
    ['{"type":"inputs","from":1.5,"inputs":"00"}', /from/],
    ['{"type":"inputs","from":1,"inputs":"000"}', /inputs/],
    ['{"type":"inputs","from":1,"inputs":"_0"}', /inputs/],
    ['{"type":"inputs","packet":"!"}', /^Bad message/],
    ['{"type":"inputs","packet":"AAAA"}', /packet/],
    ['{"type":"inputs","from":1,"inputs":"00","id":"bot-1"}', /id/],
  ])('%s ends that connection alone, with the cause', (data, cause) => {
    const { join, runTo } = open('bots=0');
    const [bad, good] = [join(), join()];
    bad.message(data);
    runTo(6);
    expect(bad.code).toBe(4000);
    expect(bad.reason).toMatch(cause);
    expect(good.state.cars.map(({ id }) => id)).toEqual(['player-2']);
  });

  it('may come in a burst, but not in a flood', () => {
    const player = open('bots=0').join();
    for (let i = 0; i < 1000; i++) player.drive(1, FLAT_OUT);
    expect(player.code).toBeUndefined();
    for (let i = 0; i < 1000; i++) player.drive(1, FLAT_OUT);
    expect(player.reason).toBe('Too many messages.');
  });

  it('carry any controls as legal ones, and the longest run within the size limit', () => {
    const anyControls = fc.record({ steer: fc.double(), throttle: fc.double(), brake: fc.double() });
    const run = fc
      .sample(anyControls, { seed: 1, numRuns: 600 })
      .map((controls, tick) => ({ tick, input: CONTROLS_CODEC.quantize(controls) }));
    const message = CONTROLS_CODEC.encode(run);
    expect(CONTROLS_CODEC.decode(message)).toEqual(run);
    expect(Math.max(...run.flatMap(({ input }) => Object.values(input).map(Math.abs)))).toBe(1);
    expect(JSON.stringify(message).length).toBeLessThan(LONGEST_MESSAGE);
  });
});

describe('a request to join', () => {
  it.each(['room=../a', 'track=moon', 'laps=0', 'laps=2.5', 'bots=9', 'seed=-1', 'countdown=x', 'contact=2'])(
    'names %s',
    (query) => {
      expect(request(query).problem).toContain(`"${query.split('=')[0]}" must be`);
    },
  );

  it("keeps a name as short, visible text, and ignores the page's own parameters", () => {
    const { value } = request({ name: ` <b>\u202e\u0000${'🚗'.repeat(30)}`, rtt: 'x' });
    expect(value.name).toBe(`<b>${'🚗'.repeat(17)}`);
  });
});
