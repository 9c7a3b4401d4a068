// Type-checks the TypeScript files in the current folder, and Ghostline's declarations as they reach them. Prints the errors.
// `tsc` will not do: with `skipLibCheck` it skips our declarations, and without it, it also judges the engines'.
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';

const [compiler, module, moduleResolution] = process.argv.slice(2);
/** @type {typeof import('typescript')} */
const ts = createRequire(import.meta.url)(compiler);

const settings = { target: 'es2020', module, moduleResolution, strict: true, esModuleInterop: true, types: [] };
const { options, errors } = ts.convertCompilerOptionsFromJson(settings, '.');
const program = ts.createProgram(
  readdirSync('.').filter((file) => file.endsWith('.ts')),
  options,
);
const OF_OTHERS = /node_modules\/(?!@?ghostline\/)/;
const diagnostics = program
  .getSourceFiles()
  .filter(({ fileName }) => !OF_OTHERS.test(fileName))
  .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]);
process.stdout.write(ts.formatDiagnostics([...errors, ...diagnostics], ts.createCompilerHost(options)));
