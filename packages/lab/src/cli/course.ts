import { type Command, Option } from 'commander';
import { flattestAxis } from '../maths.js';
import { addCourseFlags, addReadFlags, type CourseFlags, courseOptions, type ReadFlags } from './flags.js';
import { note, prepareOutput, printJson } from './output.js';

interface Flags extends CourseFlags, ReadFlags {
  plane?: 'xz';
  json?: boolean;
  output?: string;
}

const HELP = `
The length is in the file's own unit, or in metres for GeoJSON, KML and GPX.

Examples:
  ghostline course track.svg --plane xz -o course.json
  ghostline course level.tmx --layer Waypoints --closed --json

In the game, with the parsed file: createCourse(saved.points, { closed: saved.closed })`;

async function run(path: string, flags: Flags): Promise<void> {
  const write = flags.output === undefined ? undefined : prepareOutput(flags.output, [path]);
  // The parsers are slow to load, so only a course pays for them.
  const { layOnGround, loadCourse, writeCourse } = await import('../files/course/course.js');
  const read = loadCourse(path, { ...courseOptions(flags), columns: flags.columns });
  const course = flags.plane && flattestAxis(read.points) === 'z' ? layOnGround(read) : read;
  if (flags.plane && course === read && flattestAxis(read.points) === 'x')
    note(`${path}: lies on y-z, so --plane did nothing`);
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
    .option('--json', 'print the report as JSON')
    .option('-o, --output <file>', 'write the course as JSON')
    .addHelpText('after', HELP)
    .action(run);
  addReadFlags(command, 'course');
}
