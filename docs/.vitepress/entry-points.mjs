// The published packages and their entry points, and how TypeDoc reads them.
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Application, ReflectionKind, TSConfigReader } from 'typedoc';

/** @type {(path: string) => string} */
export const pathOf = (path) => fileURLToPath(new URL(path, import.meta.url)).replaceAll('\\', '/');

export const packages = readdirSync(pathOf('../../packages'))
  .filter((folder) => !folder.startsWith('.'))
  .map((folder) => ({ folder, ...JSON.parse(readFileSync(pathOf(`../../packages/${folder}/package.json`), 'utf8')) }))
  .filter((manifest) => !manifest.private)
  // The core goes first, so that what the adapters re-export is documented once, under its own name.
  .sort((a, b) => Number(b.folder === 'core') - Number(a.folder === 'core'));

export const entries = packages.flatMap(({ folder, name, exports }) =>
  Object.entries(exports)
    .filter(([, target]) => target.types)
    .map(([subpath, { types }]) => ({
      folder,
      name: name + subpath.slice(1),
      page: (folder + subpath.slice(1)).replaceAll('/', '-'),
      file: pathOf(`../../packages/${folder}/${types}`),
    })),
);

/**
 * TypeDoc, set to read these entry points. Each becomes a module that is named after its `page`.
 * @type {(chosen: typeof entries, options: import('typedoc').TypeDocOptions) => Promise<Application>}
 */
export async function createTypeDoc(chosen, options) {
  const app = await Application.bootstrapWithPlugins(
    {
      entryPoints: chosen.map(({ file }) => file),
      tsconfig: pathOf('tsconfig.api.json'),
      readme: 'none',
      excludeExternals: true,
      skipErrorChecking: true,
      ...options,
    },
    [new TSConfigReader()],
  );
  app.converter.on('createDeclaration', (context, reflection) => {
    if (!reflection.kindOf(ReflectionKind.Module)) return;
    const { fileName } = context.getSymbolFromReflection(reflection).declarations[0];
    reflection.name = entries.find(({ file }) => file === fileName).page;
  });
  return app;
}
