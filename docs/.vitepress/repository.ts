// The one place that knows the repository's address. It runs in Node, so a page gets it through its build's config.
import { readFileSync } from 'node:fs';

interface Manifest {
  repository?: string | { url?: string };
}

/** The address in `package.json`, or else in the environment's `REPOSITORY_URL`, as a browser would open it. */
export function readRepositoryUrl({ repository }: Manifest, env: NodeJS.ProcessEnv): string | undefined {
  const given = (typeof repository === 'string' ? repository : repository?.url) || env.REPOSITORY_URL;
  if (!given) return undefined;
  const url = given.replace(/^git\+/, '').replace(/(\.git)?\/?$/, '');
  if (url.startsWith('https://') && URL.canParse(url)) return url;
  const source = given === env.REPOSITORY_URL ? 'REPOSITORY_URL' : '"repository" in package.json';
  throw new Error(`${source} must be a URL that starts with https:// or git+https://, but it is "${given}".`);
}

/** Undefined while the project has no public address. */
export const repositoryUrl = readRepositoryUrl(
  JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8')),
  process.env,
);

/** The page of a file or folder, by its path from the repository's root. */
export const sourceUrl = (repository: string, path: string): string => `${repository}/blob/HEAD/${path}`;
