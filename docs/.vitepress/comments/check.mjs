// Fails unless every public name has a description, every public function has an example that compiles, and every
// source folder has an overview.
import { ReflectionKind } from 'typedoc';
import { createTypeDoc, entries } from '../entry-points.mjs';
import { checkExamples } from './examples.mjs';
import { checkOverviews } from './overviews.mjs';

// The race kit is the demos' game, which users copy and change.
const libraries = entries.filter(({ folder }) => folder !== 'race-kit');

const app = await createTypeDoc(libraries, {
  disableSources: true,
  packagesRequiringDocumentation: libraries.map(({ folder }) => `@ghostline/${folder}`),
  validation: { notDocumented: true, notExported: false },
  requiredToBeDocumented: ['Variable', 'Function', 'Class', 'Interface', 'TypeAlias', 'Property', 'Method', 'Accessor'],
});
const project = await app.convert();
if (!project) process.exit(1);
app.validate(project);

const faults = [...new Set(libraries.map(({ folder }) => folder))].flatMap((folder) => {
  const modules = libraries
    .filter((entry) => entry.folder === folder)
    .map(({ name, page }) => ({
      name,
      reflection: project.getChildrenByKind(ReflectionKind.Module).find((one) => one.name === page),
    }));
  return [...checkOverviews(folder), ...checkExamples(folder, modules)];
});
for (const fault of faults) app.logger.warn(fault);

if (app.logger.hasErrors() || app.logger.hasWarnings()) process.exitCode = 1;
else console.log(`The public API of ${libraries.length} entry points is described, and its examples compile.`);
