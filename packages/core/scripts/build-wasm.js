// Assembles dense.wat into dense-wasm.ts, which is committed so that a build needs nothing but the compiler.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import loadWabt from 'wabt';

const folder = new URL('../src/predictors/route-memory/network/', import.meta.url);

export async function assemble() {
  const { parseWat } = await loadWabt();
  const module = parseWat('dense.wat', readFileSync(new URL('dense.wat', folder), 'utf8'));
  module.validate();
  return [...module.toBinary({}).buffer];
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const header = '// Made from dense.wat by `npm run build:wasm -w @ghostline/core`.';
  writeFileSync(new URL('dense-wasm.ts', folder), `${header}\nexport const DENSE_WASM = [${await assemble()}];\n`);
}
