// Rewrites data/, which `ghostline compare` uses when given no file. Run it from a built clone.
// The laps are kept as files because the race depends on the lab, which therefore cannot depend on the race.
import { writeFileSync } from 'node:fs';
import { recordBotLaps } from '../../race-kit/dist/index.js';
import { writeCourse } from '../dist/files/course/course.js';

const write = (name, text) => writeFileSync(new URL(`../data/${name}`, import.meta.url), text);
const TICKS_PER_ROW = 3;
const round = (value) => Number(value.toFixed(3));

const rows = ['time_ms,x,z,vx,vz,angle,id'];
for (const bot of ['ace', 'rookie']) {
  const { track, frames } = recordBotLaps({ track: 'kart', bot, laps: 4 });
  write('bot-course.json', writeCourse(track.course));
  for (const { time, x, z, vx, vz, heading } of frames.filter((_, i) => (i + 1) % TICKS_PER_ROW === 0)) {
    rows.push([...[time, x, z, vx, vz, heading].map(round), bot].join());
  }
}
write('bot-laps.csv', `${rows.join('\n')}\n`);
