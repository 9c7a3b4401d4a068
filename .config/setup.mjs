// Installs what the lockfile lists, if that is not done yet, then runs a turbo task (default: build).
// It uses only Node's own modules, so that `npm start` and `npm test` work on a fresh clone.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Ghostline needs Node 20.19 or later; this is ${process.versions.node}.`);
  process.exit(1);
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** @param {string} command */
function run(command) {
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: '1' };
  // Through a shell, because npm and npx are batch files on Windows.
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit', env });
  if (status !== 0) process.exit(status ?? 1);
}

const task = process.argv[2] ?? 'build';
// The site's tools are a large part of the lockfile, so only the tasks that use them wait for them.
const needsSite = ['site', 'typecheck'].includes(task);
/** @type {{ workspaces: string[] }} */
const { workspaces } = JSON.parse(readFileSync('package.json', 'utf8'));
const otherWorkspaces = workspaces
  .filter((pattern) => pattern !== 'docs')
  .map((pattern) => `--workspace=${pattern.replace('/*', '')}`);

const stamp = 'node_modules/.ghostline-installed';
const lockfileHash = (folder = '.') =>
  createHash('sha256')
    .update(readFileSync(`${folder}/package-lock.json`))
    .digest('hex');
const wanted = () => `${lockfileHash()}${needsSite ? ' with the site' : ''}`;
if (!existsSync(stamp) || !readFileSync(stamp, 'utf8').startsWith(wanted())) {
  console.log('Installing packages…');
  const scope = needsSite ? '' : `--include-workspace-root ${otherWorkspaces.join(' ')}`;
  run(`npm ${existsSync('node_modules') ? 'install' : 'ci'} --include=dev --no-audit --no-fund ${scope}`);
  writeFileSync(stamp, wanted());
}

// The checks of the published packages have tools and a lockfile of their own.
const checks = '.ci/packages';
const checksStamp = `${checks}/${stamp}`;
if (task === 'checks' && !(existsSync(checksStamp) && readFileSync(checksStamp, 'utf8') === lockfileHash(checks))) {
  run(`npm ci --prefix ${checks} --include=dev --no-audit --no-fund`);
  writeFileSync(checksStamp, lockfileHash(checks));
}

// These tasks need every package built, and no app but the race that the site serves.
const packages = 'build "--filter=./packages/*"';
const work = { site: `${packages} --filter=@ghostline/race-worker`, checks: packages, packages }[task] ?? task;
run(`npx turbo run ${work} --output-logs=errors-only`);
