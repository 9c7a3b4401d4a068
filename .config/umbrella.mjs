// A git URL installs the root package alone. This gathers the packages into its dist, as `ghostline/three` and so on.
import { execSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { ROOT, readManifest, UMBRELLA_ENTRY_POINTS } from './workspace.mjs';

const DIST = join(ROOT, 'dist');
const IMPORT = /(from |import\(?\s*)(['"])@ghostline\/([^'"]+)\2/g;

// npm also runs `prepare` after each install in a clone, which needs no umbrella and must not wait for one.
const { npm_lifecycle_event: event, INIT_CWD: caller = ROOT } = process.env;
const isCalledInClone = (realpathSync(caller) + sep).startsWith(realpathSync(ROOT) + sep);
if (event === 'prepare' && isCalledInClone) process.exit(0);

/**
 * With no `@ghostline` packages installed, they must find each other by path.
 * @type {(file: string) => void}
 */
function makeImportsRelative(file) {
  const text = readFileSync(file, 'utf8').replace(IMPORT, (whole, keyword, quote, id) => {
    const [name, ...subpath] = id.split('/');
    // Not from ENTRY_POINTS, which leaves out the internal paths.
    const target = readManifest(join(ROOT, 'packages', name)).exports[['.', ...subpath].join('/')];
    if (!target) throw new Error(`${file} has "${whole}", which its package does not export.`);
    const code = typeof target === 'string' ? target : target.default;
    const path = relative(dirname(file), join(DIST, name, code)).replaceAll(sep, '/');
    return `${keyword}${quote}${path.startsWith('.') ? '' : './'}${path}${quote}`;
  });
  writeFileSync(file, text);
}

const names = [...new Set(UMBRELLA_ENTRY_POINTS.map(({ name }) => name))];

// For a git URL npm has installed the tools by now, but not for a folder, nor for `npm pack`.
if (!existsSync(join(ROOT, 'node_modules/turbo'))) {
  console.error(`Ghostline's build tools are missing. Run "npm run build" in ${ROOT} first.`);
  process.exit(1);
}

// Standard output is npm's own: `npm pack` prints its result there.
execSync(`turbo run build ${names.map((name) => `--filter=@ghostline/${name}`).join(' ')} --output-logs=errors-only`, {
  cwd: ROOT,
  stdio: ['ignore', 2, 2],
  env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1' },
});

rmSync(DIST, { recursive: true, force: true });
for (const name of names) {
  // The source maps lead from dist to the src beside it.
  for (const part of ['dist', 'src'])
    cpSync(join(ROOT, 'packages', name, part), join(DIST, name, part), { recursive: true });
}
for (const file of readdirSync(DIST, { recursive: true, encoding: 'utf8' })) {
  if (/\.[jt]s$/.test(file)) makeImportsRelative(join(DIST, file));
}

// Not at the top: it needs the build tools, and the packages built.
await import('./bundle.mjs');
