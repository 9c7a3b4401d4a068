// The `ghostline` command. `compare.ts`, `learn.ts`, `train.ts` and `course.ts` each add one subcommand. They share the
// flags that say how to read files (`flags.ts`), and the ways of printing and writing (`output.ts`). An `InputError`
// ends the command with one line; any other error is a bug, and keeps its stack.
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { InputError } from '../files/source.js';
import { addCompare } from './compare.js';
import { addCourse } from './course.js';
import { addLearn } from './learn.js';
import { tell } from './output.js';
import { addTrain } from './train.js';

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));

const program = new Command('ghostline')
  .description('Finds the netcode settings that suit your game, from its own recorded runs.')
  .version(version)
  .configureOutput({ outputError: (text) => tell(text.trim()) })
  .addHelpText('after', '\nTry it with no files of your own:\n  ghostline compare --html report.html');
for (const add of [addCompare, addLearn, addTrain, addCourse]) add(program);

// A reader such as `head` may stop listening early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  tell(`error: ${error.message}`);
  process.exitCode = 1;
}
