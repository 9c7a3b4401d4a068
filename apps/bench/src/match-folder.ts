import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { loadMatches, type Match, type Run } from '@ghostline/lab';

/** Matches whose results are pooled: one game's players, or its ball. */
export interface MatchSet {
  name: string;
  matches: Match[];
  isBall: boolean;
}

/** Only the start of each match is played, and only the lives that last long enough in it. */
const [PLAYED_MS, SHORTEST_LIFE_MS] = [150_000, 5000];

/** The names of the games that have a folder in `matches`. */
export function listGames(dataFolder: string): string[] {
  const folder = join(dataFolder, 'matches');
  if (!existsSync(folder)) return [];
  return readdirSync(folder).filter((name) => !name.startsWith('.') && statSync(join(folder, name)).isDirectory());
}

/** The files that `entities.txt`, with rows of `file,entity`, gives to the entity `ball`. */
function ballFilesIn(folder: string): string[] {
  const list = join(folder, 'entities.txt');
  const rows = existsSync(list) ? readFileSync(list, 'utf8').split('\n') : [];
  return rows.flatMap((row) => /^"?([^",]+)"?, *"?ball\b/i.exec(row.trim())?.[1] ?? []);
}

function cut(name: string, runs: readonly Run[]): Match[] {
  const start = Math.min(...runs.map(({ samples }) => samples[0].time));
  const lives = runs.map((run) => ({
    name: run.name,
    // The files are split at real teleports. What the lab takes for one is a knockback, of which no library is warned.
    samples: run.samples
      .map(({ time, position, velocity, rotation }) => ({ time: time - start, position, velocity, rotation }))
      .filter(({ time }) => time < PLAYED_MS),
  }));
  const kept = lives.filter(({ samples }) => (samples.at(-1)?.time ?? 0) - samples[0]?.time > SHORTEST_LIFE_MS);
  return kept.length > 0 ? [{ name, runs: kept }] : [];
}

/** One game's matches. A ball moves unlike the players, so it makes a dataset of its own. */
export function loadGame(dataFolder: string, game: string): MatchSet[] {
  const folder = join(dataFolder, 'matches', game);
  const all = loadMatches([folder]).map((match) => ({ ...match, balls: ballFilesIn(join(folder, match.name)) }));
  const [players, balls] = [false, true].map((isBall) =>
    all.flatMap(({ name, runs, balls }) =>
      cut(
        name,
        runs.filter((run) => balls.includes(basename(run.name)) === isBall),
      ),
    ),
  );
  const sets = [
    { name: balls.length > 0 ? `${game} players` : game, matches: players, isBall: false },
    { name: `${game} ball`, matches: balls, isBall: true },
  ].filter(({ matches }) => matches.length > 0);
  if (sets.length === 0) throw new Error(`${folder} holds no life of over ${SHORTEST_LIFE_MS / 1000} s.`);
  return sets;
}
