import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { crc16 } from '../src/codec/bytes.js';
import {
  createCodec,
  createCourse,
  createRoutes,
  createSender,
  DecodeError,
  hybridStrategy,
  loadStrategies,
} from '../src/index.js';
import { hashOf } from '../src/predictors/hybrid-strategy/format.js';
import { damagedData, damagedJson, fuzz } from './support/damage.js';
import { lapping, line } from './support/motions.js';
import { listening, play, stream } from './support/play.js';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const namesCause = (subject) => (error) =>
  expect(error.message).toMatch(new RegExp(`^Ghostline: .*${subject}.* (must be .*, but is|are not JSON:) `));

function expectFinitePoses(options, packets) {
  const frames = play(listening(options).remotes, packets, { to: 1500, step: 100 });
  expect(frames.length).toBeGreaterThan(5);
  expect(frames.filter(({ x, y, z, angle }) => !Number.isFinite(x + y + z + angle))).toEqual([]);
}

it('damaged routes load whole and can be driven on, or are refused by cause and change nothing', () => {
  const saved = JSON.parse(fixture('routes-v1.json'));
  saved.trails = [saved.trails[0].slice(0, 20)];
  let routes: ReturnType<typeof createRoutes>;
  fuzz(damagedJson(JSON.stringify(saved)), {
    load(text) {
      routes = createRoutes();
      routes.load(text);
    },
    loaded(_, text) {
      expect(routes.size).toBe(JSON.parse(text.trim()).trails.flat().length);
      createRoutes().load(JSON.stringify(routes.save()));
      expectFinitePoses({ routes }, stream(lapping, { to: 1000 }));
    },
    refused(error) {
      namesCause('saved (routes|trail)')(error);
      expect(routes.size).toBe(0);
    },
  });
});

it('damaged strategies load whole and can be sent by, or are refused by cause, even with the hash made right', () => {
  const text = fixture('strategies-v1.json');
  const rehashed = damagedData(JSON.parse(text).strategies)
    .filter((list) => Array.isArray(list) && !list.includes(null))
    .map((strategies) => JSON.stringify({ ...JSON.parse(text), strategies, hash: hashOf(strategies) }));
  fuzz(fc.oneof(damagedJson(text), rehashed), {
    load: loadStrategies,
    loaded(strategies, given) {
      expect(strategies.list).toHaveLength(JSON.parse(given.trim()).strategies.length);
      const predictor = hybridStrategy({ strategies });
      const sender = createSender({ predictor });
      const packets = stream(line, { to: 1000 }).flatMap(({ snapshot, arrivedAt }) => {
        const sent = sender.update(snapshot, snapshot.time);
        return sent ? [{ arrivedAt, snapshot: structuredClone(sent) }] : [];
      });
      expectFinitePoses({ predictor }, packets);
    },
    refused: namesCause('saved strateg'),
  });
});

it('damaged points make a course that can be driven on, or are refused by cause', () => {
  const points = [{ x: 0, y: 0, width: 4 }, [10, 0, 0], { x: 10, y: 0, z: 9 }, [0, 0, 9]];
  fuzz(fc.tuple(damagedData(points), fc.boolean()), {
    numRuns: 200,
    load: ([damaged, closed]) => createCourse(damaged, { closed, width: 5 }),
    loaded(course) {
      const { distance, gap } = course.project([3, 0, 1]);
      expect(course.length + distance + gap).toBeLessThan(Infinity);
      expectFinitePoses({ course }, stream(line, { to: 1000 }));
    },
    refused: namesCause('course'),
  });
});

it('forged bytes with a true checksum decode to snapshots that can be drawn or refused, or give a DecodeError', () => {
  const codec = createCodec();
  const seed = crc16(Buffer.from('1,0.01,0.01,0.001'), 17, 0xffff);
  const body = Buffer.from(JSON.parse(fixture('codec-v1.json')).batch.hex, 'hex').subarray(0, -2);
  const bytes = fc.oneof(fc.uint8Array({ maxLength: 2 }), fc.constant([...Array(7).fill(255), 127]));
  const forged = fc.tuple(fc.noBias(fc.nat(body.length)), bytes).map(([at, by]) => {
    const changed = [...body.subarray(0, at), ...by, ...body.subarray(at + 1)];
    const sum = crc16(changed, changed.length, seed);
    return Uint8Array.of(...changed, sum & 255, sum >> 8);
  });
  fuzz(forged, {
    numRuns: 2000,
    load: codec.decodeBatch,
    loaded(entries) {
      const { remotes } = listening();
      for (const { id, snapshot } of entries) remotes.receive(id, snapshot, 0);
      remotes.update(100);
      for (const id of remotes.ids())
        expect(Math.hypot(...Object.values(remotes.pose(id).position))).toBeLessThan(Infinity);
    },
    refused: (error) => expect(error).toBeInstanceOf(DecodeError),
  });
});
