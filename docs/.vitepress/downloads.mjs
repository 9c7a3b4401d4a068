// Puts what the site serves beside its pages into docs/public: the race with no server, and the results on laps.
import { cpSync, rmSync } from 'node:fs';

const at = (path) => new URL(path, import.meta.url);

rmSync(at('../public/race'), { recursive: true, force: true });
cpSync(at('../../apps/race-worker/dist'), at('../public/race'), { recursive: true });
cpSync(at('../figures/laps.csv'), at('../public/figures/laps.csv'));
