// Compares each entry point's public API with its report in ./api. With --update, rewrites the reports instead.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';
import { ENTRY_POINTS, ROOT } from '../../.config/workspace.mjs';

const REPORTS = join(ROOT, '.ci/packages/api');
const { update } = parseArgs({ options: { update: { type: 'boolean' } } }).values;
const scratch = mkdtempSync(join(tmpdir(), 'ghostline-api-'));
const fresh = join(scratch, 'api');
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** @type {(entry: (typeof ENTRY_POINTS)[number]) => ExtractorConfig} */
function configure({ id, name, types }) {
  const projectFolder = join(ROOT, 'packages', name);
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(projectFolder, 'package.json'),
    configObject: {
      projectFolder,
      mainEntryPointFilePath: join(projectFolder, types),
      // The lab promises these, though their code is in core.
      bundledPackages: ['lab/link', 'lab/recorder'].includes(id) ? ['@ghostline/core'] : [],
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { extends: './tsconfig.json', include: [], files: [types] } },
      apiReport: {
        enabled: true,
        reportFileName: id.replaceAll('/', '-'),
        reportFolder: fresh,
        reportTempFolder: fresh,
        // A type with no exported name is a promise too, if a public signature mentions it.
        includeForgottenExports: true,
      },
      messages: {
        compilerMessageReporting: { default: { logLevel: ExtractorLogLevel.Error } },
        extractorMessageReporting: { default: { logLevel: ExtractorLogLevel.None } },
        tsdocMessageReporting: { default: { logLevel: ExtractorLogLevel.None } },
      },
    },
  });
}

for (const entry of ENTRY_POINTS) {
  const { errorCount } = Extractor.invoke(configure(entry), {
    localBuild: true,
    messageCallback: (message) => {
      message.handled = message.logLevel !== ExtractorLogLevel.Error;
    },
  });
  if (errorCount > 0) process.exit(1);
}

if (update) {
  rmSync(REPORTS, { recursive: true, force: true });
  cpSync(fresh, REPORTS, { recursive: true });
  console.log('The reports in .ci/packages/api are up to date. Read their diff before you commit it.');
} else if (spawnSync('git', ['--no-pager', 'diff', '--no-index', REPORTS, fresh], { stdio: 'inherit' }).status === 0) {
  console.log(`The public API of ${ENTRY_POINTS.length} entry points is as reported.`);
} else {
  console.error('\nThe public API has changed. If you meant it, run "npm run api:update" and "npm run changeset".');
  process.exitCode = 1;
}
