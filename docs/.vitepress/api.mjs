// Writes the API reference to docs/api: a page for each entry point of each published package.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Application, ReflectionKind, TSConfigReader } from 'typedoc';

const pathOf = (path) => fileURLToPath(new URL(path, import.meta.url));

const packages = readdirSync(pathOf('../../packages'))
  .filter((folder) => !folder.startsWith('.'))
  .map((folder) => ({ folder, ...JSON.parse(readFileSync(pathOf(`../../packages/${folder}/package.json`), 'utf8')) }))
  .filter((manifest) => !manifest.private)
  // The core goes first, so that what the adapters re-export is documented once, under its own name.
  .sort((a, b) => Number(b.folder === 'core') - Number(a.folder === 'core'));

const entries = packages.flatMap(({ folder, name, exports }) =>
  Object.entries(exports)
    .filter(([, target]) => target.types)
    .map(([subpath, { types }]) => ({
      folder,
      name: name + subpath.slice(1),
      page: (folder + subpath.slice(1)).replaceAll('/', '-'),
      file: pathOf(`../../packages/${folder}/${types}`).replaceAll('\\', '/'),
    })),
);

const app = await Application.bootstrapWithPlugins(
  {
    entryPoints: entries.map(({ file }) => file),
    tsconfig: pathOf('tsconfig.api.json'),
    plugin: ['typedoc-plugin-markdown'],
    out: pathOf('../api'),
    router: 'module',
    readme: 'none',
    entryFileName: 'index',
    disableSources: true,
    excludeExternals: true,
    skipErrorChecking: true,
    groupOrder: ['Functions', 'Classes', 'Variables', '*'],
    hidePageHeader: true,
    hideBreadcrumbs: true,
    useCodeBlocks: true,
    sanitizeComments: true,
    parametersFormat: 'table',
    interfacePropertiesFormat: 'table',
    classPropertiesFormat: 'table',
    tableColumnSettings: { hideInherited: true, hideOverrides: true },
    typeDeclarationFormat: 'table',
    pageTitleTemplates: { module: ({ rawName }) => entries.find(({ page }) => page === rawName).name },
  },
  [new TSConfigReader()],
);

app.converter.on('createDeclaration', (context, reflection) => {
  if (!reflection.kindOf(ReflectionKind.Module)) return;
  const { fileName } = context.getSymbolFromReflection(reflection).declarations[0];
  reflection.name = entries.find(({ file }) => file === fileName).page;
});

// Before TypeDoc sorts the members into groups, which keep whatever is removed later.
app.converter.on('resolveBegin', ({ project }) => {
  for (const reference of project.getReflectionsByKind(ReflectionKind.Reference)) {
    if (reference.getTargetReflectionDeep().parent?.name === 'core') project.removeReflection(reference);
  }
  for (const parameter of project.getReflectionsByKind(ReflectionKind.Parameter)) {
    if (parameter.name === '__namedParameters') parameter.name = 'input';
  }
});

// VitePress writes the _ of a heading as - in its anchor, and TypeDoc does not.
app.renderer.on('endPage', (page) => {
  page.contents = page.contents.replace(/(?<=\]\([\w.-]*#|<a id=")[\w-]+/g, (anchor) => anchor.replaceAll('_', '-'));
});

const project = await app.convert();
if (!project) process.exit(1);
await app.generateOutputs(project);
if (app.logger.hasErrors()) process.exit(1);

const linksOf = (wanted) =>
  entries.filter(({ folder }) => folder === wanted).map(({ name, page }) => `[\`${name}\`](./${page}.md)`);

writeFileSync(
  pathOf('../api/index.md'),
  `# API reference

Generated from the source. Each engine's adapter also exports everything in \`@ghostline/core\`.

| Import from | Purpose |
| --- | --- |
${packages.map(({ folder, description }) => `| ${linksOf(folder).join('<br>')} | ${description} |`).join('\n')}
`,
);
