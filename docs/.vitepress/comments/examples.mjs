// TypeDoc can neither require an `@example` nor compile one. As in the manual, an example may use the names in
// `snippets/game.d.ts`, and in the file there that is named after its package. It needs no import of its own package.
import { existsSync } from 'node:fs';
import { ReflectionKind } from 'typedoc';
import ts from 'typescript';
import { pathOf } from '../entry-points.mjs';

/** @typedef {{ name: string, reflection: import('typedoc').DeclarationReflection }} Module */

/** @type {ts.CompilerOptions} */
const OPTIONS = {
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.NodeNext,
  strict: true,
  skipLibCheck: true,
  types: [],
  jsx: ts.JsxEmit.ReactJSX,
};

/** @type {(reflection: import('typedoc').Reflection) => string[]} */
function examplesIn(reflection) {
  const parts = (reflection.comment?.getTags('@example') ?? []).flatMap(({ content }) => content);
  const examples = parts.flatMap(({ text }) => /^```\w*\n(.*)```$/s.exec(text)?.[1] ?? []);
  reflection.traverse((child) => void examples.push(...examplesIn(child)));
  return examples;
}

/** @type {(code: string, folder: string, modules: Module[]) => string} */
function toModule(code, folder, modules) {
  const unbound = new Set(code.match(/\w+/g));
  const imports = modules.map(({ name, reflection }) => {
    const used = reflection.children.map((child) => child.name).filter((word) => unbound.delete(word));
    return `import { ${used.join(', ')} } from '${name}';`;
  });
  return `${imports.join('\n')}\nasync function example(${folder === 'phaser' ? 'this: Phaser.Scene' : ''}) {\n${code}}`;
}

/**
 * Names a package's functions that have no example, and its examples that do not compile.
 * @type {(folder: string, modules: Module[]) => string[]}
 */
export function checkExamples(folder, modules) {
  const faults = [];
  /** @type {Map<string, { owner: string, text: string }>} */
  const files = new Map();
  for (const { name, reflection } of modules) {
    for (const member of reflection.children) {
      const owner = `${member.name} of ${name}`;
      const examples = new Set(examplesIn(member));
      const isFunction =
        member.kindOf(ReflectionKind.Function) ||
        (member.kindOf(ReflectionKind.Variable) && member.type?.declaration?.signatures);
      if (isFunction && examples.size === 0) faults.push(`${owner} has no @example`);
      for (const code of examples) {
        files.set(pathOf(`example-${files.size}.tsx`), { owner, text: toModule(code, folder, modules) });
      }
    }
  }
  const disk = ts.createCompilerHost(OPTIONS);
  const read = disk.readFile;
  disk.readFile = (file) => files.get(file)?.text ?? read(file);
  const contexts = ['game', folder].map((name) => pathOf(`snippets/${name}.d.ts`)).filter(existsSync);
  const program = ts.createProgram([...contexts, ...files.keys()], OPTIONS, disk);
  for (const [file, { owner }] of files) {
    const source = program.getSourceFile(file);
    for (const { messageText } of [
      ...program.getSyntacticDiagnostics(source),
      ...program.getSemanticDiagnostics(source),
    ]) {
      faults.push(`The example for ${owner} does not compile: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`);
    }
  }
  return faults;
}
