import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { expect, test } from 'vitest';

const INDEX = fileURLToPath(new URL('../../src/index.ts', import.meta.url));
const OPTIONAL =
  /razor|dead-reckoning|linear|cubic-spline|velocity-blending|exponential|sigmoid|ideal-line|least-curvature|speed-profile|banded/;

/** The optional files that leave code in a bundle of these exports. */
async function bundled(names) {
  const entry = {
    name: 'entry',
    resolveId: (id) => (id === 'entry' ? '\0entry' : undefined),
    load: (id) =>
      id === '\0entry' ? `import { ${names} } from ${JSON.stringify(INDEX)}; console.log(${names});` : undefined,
  };
  const settings = { write: false, minify: false, rolldownOptions: { input: 'entry' } };
  const { output } = await build({ configFile: false, logLevel: 'silent', plugins: [entry], build: settings });
  const files = Object.entries(output[0].modules).filter(([, { renderedLength }]) => renderedLength > 0);
  return files.map(([id]) => id.split('/src/').at(-1)).filter((file) => OPTIONAL.test(file));
}

test('a bundle holds only the algorithms that it imports', async () => {
  expect(await bundled('createRemotes, createCourse')).toEqual([]);
  expect(await bundled('createRemotes, sigmoid')).toEqual(['convergence/sigmoid.ts']);
});
