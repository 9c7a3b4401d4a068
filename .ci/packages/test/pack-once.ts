import { mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { PACKAGES, pack } from '../../../.config/workspace.mjs';

declare module 'vitest' {
  interface ProvidedContext {
    /** A folder outside the checkout, where nothing can resolve to the workspaces. */
    scratch: string;
    tarballs: Record<string, string>;
  }
}

export default function setup(project: TestProject) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'ghostline-packages-')));
  const files = Object.entries(pack(PACKAGES, scratch));
  project.provide('scratch', scratch);
  project.provide('tarballs', Object.fromEntries(files.map(([name, file]) => [name, join(scratch, file)])));
  // Not rmSync: this takes long, and vitest is stopping its workers meanwhile.
  return () => rm(scratch, { recursive: true, force: true });
}
