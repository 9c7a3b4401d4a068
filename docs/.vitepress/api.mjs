// Writes the API reference to docs/api: a page for each entry point of each published package.
import { writeFileSync } from 'node:fs';
import { ReflectionKind } from 'typedoc';
import { createTypeDoc, entries, packages, pathOf } from './entry-points.mjs';

const app = await createTypeDoc(entries, {
  plugin: ['typedoc-plugin-markdown'],
  out: pathOf('../api'),
  router: 'module',
  entryFileName: 'index',
  disableSources: true,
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
