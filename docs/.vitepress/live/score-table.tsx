import type { VNode } from 'vue';
import { COLUMNS, type Column, type Score } from './scores.js';

/** The scores, which double as the canvas's legend. */
export function scoreTable(scores: Score[], columns: Column[]): VNode {
  return (
    <table>
      <thead>
        <tr>
          <th>
            <i class="live-key" /> True position
          </th>
          {columns.map((column) => (
            <th>{COLUMNS[column].title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {scores.map((score, i) => (
          <tr>
            <td>
              <i class="live-key" style={{ background: `var(--live-ghost-${i})`, border: 0 }} /> {score.label}
            </td>
            {columns.map((column) => (
              <td>{score[column] === undefined ? '–' : COLUMNS[column].format(score[column])}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
