import { arc, constantVelocity, corePredictor, motionTwin, pool, type Rival, type Run, score } from './rivals.js';
import { atMostHalf, beatsAll, type Errors, errorRow, OUTAGE_HEADING, type Section } from './table.js';

export const errorsOn = (runs: readonly Run[], rival: Rival): Errors => pool(runs.map((run) => score(rival, run)));

/** What a server could do with no training, by name. */
export const rivalsOn = (runs: readonly Run[]): Record<string, Errors> => ({
  'Constant velocity': errorsOn(runs, constantVelocity),
  Arc: errorsOn(runs, arc),
  "Core's predictor": errorsOn(runs, corePredictor),
  'Motion twin, untrained': errorsOn(runs, motionTwin()),
});

/** The motion twin's `trained` errors, beside its rivals'. */
export function compare(title: string, runs: readonly Run[], trained: Errors, rivals = rivalsOn(runs)): Section {
  const all = { ...rivals, 'Motion twin, trained': trained };
  return {
    title,
    rows: [OUTAGE_HEADING, ...Object.entries(all).map(([name, errors]) => errorRow(name, errors))],
    targets: [
      beatsAll('The trained motion twin', trained, rivals),
      atMostHalf('constant velocity', 1, trained, rivals['Constant velocity']),
    ],
  };
}
