// A comparison as one HTML page. This file lays it out and escapes its text, `charts.ts` draws its SVG charts, and
// `styles.ts` is its CSS.
import { labelOf } from '../compare/candidates.js';
import type { Comparison, Result, Trial } from '../compare/compare.js';
import { columnsOf, secondsOf, verdictOf } from '../compare/summary.js';
import type { Match } from '../replay/run.js';
import { drawErrors, drawPaths, drawTradeOff } from './charts.js';
import { STYLES } from './styles.js';

/** Text that is already markup. Anything else is escaped on its way into the page. */
class Markup {
  constructor(readonly text: string) {}
}
type Part = Markup | string | number | readonly Part[];

function render(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (typeof part === 'object') return part.map(render).join('');
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

const html = (strings: TemplateStringsArray, ...parts: Part[]): Markup =>
  new Markup(String.raw({ raw: strings }, ...parts.map(render)));

const swatch = (colour: string): Markup => html`<i style="background:${colour}"></i>`;

const nameOf = ({ name, runs }: Match): string => (runs.length === 1 ? runs[0].name : `${name} (${runs.length} runs)`);

/** One page with no script, which fetches nothing. */
export function writeReport(comparison: Comparison, conditions: string, { course, up }: Trial): string {
  const { ranking, baseline, matches } = comparison;
  const runs = matches.flatMap((match) => match.runs);
  const [winner] = ranking;
  const rival = ranking.find(
    ({ predictor }) => ![winner, baseline].some((one) => one.predictor.calls === predictor.calls),
  );
  // Where one result fills two parts, the later colour stands.
  const colours = new Map([
    [rival, 'var(--other)'],
    [baseline, 'var(--baseline)'],
    [winner, 'var(--best)'],
  ]);
  const colourOf = (result: Result): string => colours.get(result) ?? 'var(--muted)';
  const shown = ranking.filter((result) => colours.has(result));
  const run = runs.reduce((a, b) => (secondsOf(b) > secondsOf(a) ? b : a));
  const series = shown.map((result) => ({ colour: colourOf(result), frames: comparison.play(result, run) }));
  const legend = html`<ul>${shown.map((result) => html`<li>${swatch(colourOf(result))}${labelOf(result)}</li>`)}</ul>`;
  const columns = columnsOf(comparison);
  const row = (result: Result, i: number): Markup =>
    html`<tr><td>${i + 1}</td><th scope="row">${swatch(colourOf(result))}${labelOf(result)}</th>
${columns.map(({ cell }) => html`<td>${cell(result)}</td>`)}</tr>`;

  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Ghostline comparison</title>
<style>${new Markup(STYLES)}</style>
</head>
<body>
<header><h1>Which settings suit this game?</h1><p>${conditions}</p></header>
<main>
<section><h2>The winner</h2><p>${verdictOf(comparison)}</p><pre><code>${comparison.code}</code></pre></section>
<section class="half"><h2>Paths</h2><p>${run.name}. The dotted line is the truth.</p>
${new Markup(drawPaths(series, course, up))}${legend}</section>
<section class="half"><h2>Error against roughness</h2><p>Lower left is better. The numbers are ranks.</p>
${new Markup(drawTradeOff(ranking, colourOf))}</section>
<section><h2>Error over time</h2><p>${run.name}. Route memory starts empty, and learns as the match goes on.</p>
<div class="scroll">${new Markup(drawErrors(series))}</div>${legend}</section>
<section><h2>Ranking</h2><p>${matches.map(nameOf).join(', ')}</p>
<div class="scroll"><table>
<thead><tr><th>#</th><th>Options</th>${columns.map(({ heading }) => html`<th>${heading}</th>`)}</tr></thead>
<tbody>${ranking.map(row)}</tbody>
</table></div>
<dl>${columns.map(({ heading, meaning }) => html`<dt>${heading}</dt><dd>${meaning}</dd>`)}</dl></section>
</main>
</body>
</html>
`.text;
}
