import { type Command, Option } from 'commander';
import { flattestAxis } from '../maths.js';
import {
  addCourseFlags,
  addReadFlags,
  type CourseFlags,
  courseOptions,
  noteMirrored,
  type ReadFlags,
} from './flags.js';
import { note, prepareOutput, printJson } from './output.js';

interface Flags extends CourseFlags, ReadFlags {
  plane?: 'xz';
  north?: 'z' | '-z';
  json?: boolean;
  output?: string;
}

const HELP = `
The length is in the file's own unit, or in metres for GeoJSON, KML and GPX.

Examples:
  ghostline course track.svg --plane xz -o course.json
  ghostline course lap.gpx --plane xz --north -z -o course.json
  ghostline course level.tmx --layer Waypoints --closed --json

In the game, with the parsed file: createCourse(saved.points, { closed: saved.closed })`;

async function run(path: string, flags: Flags): Promise<void> {
  const write = flags.output === undefined ? undefined : prepareOutput(flags.output, [path]);
  // The parsers are slow to load, so only a course pays for them.
  const { layOnGround, readCourse, writeCourse } = await import('../files/course/course.js');
  const { course: read, isGeographic } = readCourse(path, { ...courseOptions(flags), columns: flags.columns });
  // A hill climb may spread less to the north than upwards.
  const up = isGeographic ? 'z' : flattestAxis(read.points);
  const course = flags.plane && up === 'z' ? layOnGround(read, flags.north) : read;
  if (flags.plane && up !== 'z') {
    const idle = flags.north ? '--plane and --north' : '--plane';
    note(`${path}: lies on ${up === 'x' ? 'y-z' : 'x-z already'}, so ${idle} did nothing`);
  }
  if (flags.plane && isGeographic && !flags.north) noteMirrored(path);
  write?.(writeCourse(course));
  const { length, closed, points } = course;
  const widths = course.widthAt(0) !== undefined;
  if (flags.json) printJson({ length, closed, points: points.length, widths });
  else
    console.log(
      `length: ${Number(length.toPrecision(7))}\nclosed: ${closed}\npoints: ${points.length}\nwidths: ${widths}`,
    );
}

export function addCourse(program: Command): void {
  const command = program
    .command('course')
    .description('Turn a track file into a course, and report its length')
    .argument('<file>', 'CSV, SVG, a Tiled map (TMX or JSON), GeoJSON, KML, GPX or points in JSON');
  addCourseFlags(command);
  command
    .addOption(new Option('--plane <plane>', 'lay a 2D course on the ground of a y-up game').choices(['xz']))
    .addOption(
      new Option('--north <axis>', "where --plane puts north, or the file's y (default: z; -z for GPS in Three.js)")
        .choices(['z', '-z'])
        .implies({ plane: 'xz' }),
    )
    .option('--json', 'print the report as JSON')
    .option('-o, --output <file>', 'write the course as JSON')
    .addHelpText('after', HELP)
    .action(run);
  addReadFlags(command, 'course');
}
