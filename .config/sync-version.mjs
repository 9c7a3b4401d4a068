// Changesets versions only the workspaces. The root, which a git URL installs, takes their number.
import { join } from 'node:path';
import { ROOT, readManifest, writeJson } from './workspace.mjs';

const { version } = readManifest(join(ROOT, 'packages/core'));
writeJson(join(ROOT, 'package.json'), { ...readManifest(ROOT), version });
