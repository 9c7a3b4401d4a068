import { describe, expect, it } from 'vitest';
import { createCourse, createRemotes, interpolation, straightLine } from '../src/index.js';
import { LAP_MS, lapping, line, STADIUM_POINTS, WALKERS } from './support/motions.js';
import { at, between, draw, errors, frameAt, least, most, play, steps, stream, xs } from './support/play.js';

describe('entities', () => {
  it('start with their first snapshot, under ids where 1 is "1", and keep one pose object', () => {
    const remotes = createRemotes();
    expect([remotes.pose(1), remotes.diagnostics(1)]).toEqual([undefined, undefined]);
    remotes.receive(1, { position: { x: 3, y: 4 } }, 0);
    const pose = remotes.pose('1');
    expect(pose).toEqual({
      position: { x: 3, y: 4, z: 0 },
      velocity: { x: 0, y: 0, z: 0 },
      rotation: { x: 0, y: 0, z: 0, w: 1 },
      angle: 0,
      status: 'live',
      data: undefined,
    });
    remotes.receive('1', { position: [4, 4] }, 100);
    remotes.receive('__proto__', { position: [0, 0] }, 100);
    remotes.update(200);
    expect(remotes.pose(1)).toBe(pose);
    expect(remotes.ids()).toEqual(['1', '__proto__']);
    remotes.remove(1);
    expect(remotes.ids()).toEqual(['__proto__']);
  });

  it('get a receipt for each snapshot', () => {
    const remotes = createRemotes();
    const receipts = [0, 200, 200, 100, 100, 300].map((time) => remotes.receive('a', { time, position: [0, 0] }, 300));
    expect(receipts).toEqual(['accepted', 'accepted', 'duplicate', 'late', 'duplicate', 'accepted']);
  });

  it('stay gone after clear, and after a removal that overtook their first snapshot', () => {
    const remotes = createRemotes();
    play(remotes, stream(line, { to: 400 }), { to: 500 });
    remotes.clear();
    remotes.remove('b');
    for (const id of ['a', 'b']) expect(remotes.receive(id, { time: 450, position: [0, 0] }, 510)).toBe('late');
    expect(remotes.ids()).toEqual([]);
  });

  it('take nothing from a straggler of their last life', () => {
    const remotes = createRemotes();
    play(remotes, stream(line, { to: 400 }), { to: 500 });
    remotes.remove('a');
    const packets = [at(510, 900, 520), at(450, 4.5, 530), at(610, 900, 620)];
    const frames = play(remotes, packets, { from: 510, to: 1000 });
    expect(new Set(xs(frames))).toEqual(new Set([900]));
    expect(xs(remotes.debugLines(['snapshots'])[0].points)).toEqual([900, 900]);
  });

  it('keep nothing of the objects that they are given', () => {
    const remotes = createRemotes({ predictor: straightLine() });
    const data = { items: [{ ammo: 3 }], bytes: Uint8Array.of(1) };
    const snapshot = { time: 0, position: [1, 0], velocity: { x: 10, y: 0 }, rotation: [0, 1, 0, 0], data };
    remotes.receive('a', snapshot, 0);
    snapshot.position[0] = snapshot.velocity.x = snapshot.rotation[0] = data.items[0].ammo = data.bytes[0] = 99;
    remotes.update(100);
    expect(remotes.pose('a')).toMatchObject({
      position: { x: 2 },
      rotation: { y: 1 },
      data: { items: [{ ammo: 3 }], bytes: Uint8Array.of(1) },
    });
  });

  it('are kept out of walls by constrain', () => {
    const constrain = (position, id) => {
      if (id === 'a') position.x = Math.min(position.x, 5);
    };
    expect(most(xs(draw({ constrain }, stream(line, { to: 400 }), { to: 2000 })))).toBe(5);
  });
});

describe('data', () => {
  const delayed = { predictor: interpolation({ delay: 200 }) };

  it('comes back when its time is drawn, in order of time, and stays', () => {
    const packets = [at(0, 0, 0, { data: 'idle' }), at(200, 2, 200, { data: 'jump' }), at(100, 1, 210, { data: 0 })];
    const frames = draw(delayed, [...packets, at(300, 3)], { to: 900 });
    const seen = [0, 290, 300, 390, 400, 900].map((time) => frameAt(frames, time).data);
    expect(seen).toEqual(['idle', 'idle', 0, 0, 'jump', 'jump']);
  });

  it('waits for its time even if earlier snapshots had none', () => {
    const frames = draw(delayed, [at(0, 0), at(100, 1, 100, { data: 'hit' })], { to: 400 });
    expect([290, 300].map((time) => frameAt(frames, time).data)).toEqual([undefined, 'hit']);
  });

  it('comes at once under prediction, and is never replaced by older data', () => {
    const frames = draw({}, [at(0, 0, 0, { data: 1 }), at(200, 2, 250, { data: 3 }), at(100, 1, 260, { data: 2 })], {
      to: 300,
    });
    expect([240, 250, 300].map((time) => frameAt(frames, time).data)).toEqual([1, 3, 3]);
  });

  it('may hold cycles', () => {
    const data = { name: 'ring', next: undefined };
    data.next = [data, data, data];
    expect(draw({}, [at(0, 0, 0, { data })], { to: 0 })[0].data.next[2].name).toBe('ring');
  });
});

describe('silence', () => {
  const staleFrom = (frames) => frames.find(({ status }) => status === 'stale')?.time;

  it('past the horizon eases an entity to rest, until it is heard again', () => {
    const packets = [...stream(line, { to: 1000, delay: 0 }), at(4000, 24, 4000, { velocity: [0, 0] })];
    const frames = draw({ predictor: straightLine(), horizon: 1000 }, packets, { to: 4000 });
    expect(staleFrom(frames)).toBe(2010);
    // Slowing evenly from 10 m/s over 0.6 s covers 3 m.
    expect(frameAt(frames, 2300).velocity.x).toBeCloseTo(5);
    expect(frameAt(frames, 3990)).toMatchObject({ x: expect.closeTo(23), velocity: { x: 0 }, status: 'stale' });
    expect(frames.at(-1)).toMatchObject({ x: expect.closeTo(23), status: 'live' });
  });

  it('is counted from arrival, so a slow link is not stale', () => {
    expect(staleFrom(draw({}, stream(line, { to: 9000, delay: 2500 }), { to: 9000 }))).toBeUndefined();
  });

  it('is borne briefly off any route, and for 10 s on a known one', () => {
    expect(staleFrom(draw({}, stream(line, { to: 5000 }), { to: 9000 }))).toBeLessThan(7100);
    const frames = draw({}, stream(lapping, { to: 2.5 * LAP_MS }), { to: 2.5 * LAP_MS + 30_000, step: 50 });
    expect(staleFrom(frames)).toBeGreaterThan(2.5 * LAP_MS + 10_000);
    expect(most(errors(between(frames, 2.5 * LAP_MS, 3 * LAP_MS), lapping))).toBeLessThan(10);
  });

  it.each([false, true])('is never stale within a heartbeat (sendsOnChange: %s)', (sendsOnChange) => {
    const frames = draw({ heartbeat: 5000, sendsOnChange }, [at(0, 0), at(5000, 0, 5200)], { to: 20_000 });
    expect(staleFrom(frames)).toBeGreaterThan(10_200);
  });

  it('is never stale with a horizon of Infinity', () => {
    const frames = draw({ predictor: straightLine(), horizon: Infinity }, stream(line, { to: 0 }), {
      to: 1e5,
      step: 1e4,
    });
    expect(frames.at(-1)).toMatchObject({ x: 1000, status: 'live' });
  });

  it('is not a stop after one lost snapshot', () => {
    const frames = draw({ sendsOnChange: true }, stream(line, { to: 3000 }).toSpliced(20, 1), { to: 3000 });
    expect(least(steps(between(frames, 1000)))).toBeGreaterThan(0.09);
  });

  it('leaves an interpolation live until it has drawn all that it has', () => {
    const frames = draw({ predictor: interpolation({ delay: 3000 }) }, stream(line, { to: 4000 }), { to: 12_000 });
    expect(staleFrom(frames)).toBeGreaterThanOrEqual(7000);
  });
});

describe('diagnostics', () => {
  function diagnose(options, motion, to) {
    const remotes = createRemotes(options);
    play(remotes, stream(motion, { to, delay: 1000 }), { to, step: 50 });
    return remotes.diagnostics('a');
  }

  it('give the age, and the error of what was drawn', () => {
    const { age, error, confidence, model } = diagnose({ predictor: straightLine() }, line, 20_050);
    expect([age, model]).toEqual([1050, 'straightLine']);
    expect(error).toBeCloseTo(0);
    expect(confidence).toBeGreaterThan(0.9);
    // Just before each arrival, the last snapshot is 1.1 s old.
    const unpredicted = diagnose({ predictor: false, convergence: false }, line, 20_000);
    expect(unpredicted).toMatchObject({ error: expect.closeTo(11), confidence: 0, model: 'none' });
  });

  it('name the model, and trust a known route more than a dodger', () => {
    const course = createCourse(STADIUM_POINTS, { closed: true });
    const [onRoute, dodging] = [diagnose({}, lapping, 50_000), diagnose({}, WALKERS.dodges(1), 50_000)];
    expect(
      [diagnose({}, lapping, 15_000), diagnose({ course }, lapping, 15_000), onRoute].map(({ model }) => model),
    ).toEqual(['reckoning', 'course', 'route']);
    expect(onRoute.confidence).toBeGreaterThan(dodging.confidence + 0.3);
  });

  it('have no confidence in a stale entity', () => {
    const remotes = createRemotes();
    play(remotes, stream(line, { to: 2000 }), { to: 9000 });
    expect(remotes.diagnostics('a').confidence).toBe(0);
  });
});

describe('debug lines', () => {
  it('are plain data, of the kinds asked for', () => {
    const remotes = createRemotes({
      predictor: straightLine(),
      course: createCourse(STADIUM_POINTS, { closed: true }),
    });
    play(remotes, stream(line, { to: 200 }), { to: 300 });
    const lines = remotes.debugLines();
    expect(JSON.parse(JSON.stringify(lines))).toEqual(lines);
    const [course, snapshots, prediction] = lines;
    expect([course.kind, course.points.length, course.points.at(-1)]).toEqual(['course', 201, course.points[0]]);
    expect([snapshots.id, xs(snapshots.points)]).toEqual(['a', [0, 1, 2]]);
    expect([prediction.points[0].x, prediction.points.at(-1).x]).toEqual([2, expect.closeTo(13)]);
    expect(remotes.debugLines(['snapshots'])).toEqual([snapshots]);
    expect(() => remotes.debugLines(['routes'])).toThrow(/course, route, snapshots, prediction/);
  });

  it('change nothing that is drawn', () => {
    const remotes = createRemotes();
    const packets = stream(lapping, { to: 25_000, delay: 500 });
    const frames = play(remotes, packets, {
      to: 25_000,
      step: 50,
      each: (now) => now % 350 === 0 && remotes.debugLines(),
    });
    expect(frames).toEqual(draw({}, packets, { to: 25_000, step: 50 }));
    expect(remotes.debugLines(['route'])[0].points).toHaveLength(remotes.routes.size);
  });
});
