import { parseHTML } from 'linkedom';
import { expect, it } from 'vitest';
import { againstTheBest, CHARTS } from '../.vitepress/figures/charts.js';
import { parseResults, readResults } from '../.vitepress/figures/results.js';

const from = (markdown) => (page) => parseResults(page, markdown);
const SPEED = `| ns per entity per frame | Ghostline | \\<b\\>Rival |
| --- | --- | --- |
| 10 entities | 1,000 | **3,000** |`;

it('draws bars in proportion to the table, with its names as text', () => {
  const { document } = parseHTML(CHARTS.speed(from(SPEED)));
  const widths = [...document.querySelectorAll('rect')].map((bar) => Number(bar.getAttribute('width')));
  expect(widths.map((width) => Math.round((100 * width) / widths[0]))).toEqual([100, 300]);
  expect([...document.querySelectorAll('text')].map((text) => text.textContent)).toContain('<b>Rival');
});

it('sets our error against the best rival of each column', () => {
  const [table] = from(`| gt7 (6), first lap | 50 ms | 250 ms |
| - | - | - |
| Ghostline | 1 / 9 / 9 | 6 / 9 / 9 |
| Ghostline, another way | 1 / 1 / 1 | 1 / 1 / 1 |
| A | 2 / 1 / 1 | 8 / 1 / 1 |
| B | 4 / 1 / 1 | **3** / 1 / 1 |`)('accuracy').tables(/gt7/);
  expect(againstTheBest(table).map(({ ratio }) => ratio)).toEqual([0.5, 2]);
});

it('draws every case that the accuracy page counts', () => {
  const { document } = parseHTML(CHARTS['every-cell'](readResults));
  expect(document.querySelectorAll('rect')).toHaveLength(Number(readResults('accuracy').line(/^Of (\d+) cases/m)[1]));
});

it("draws each saving's spread, and the paper's geometry beside it", () => {
  const { document } = parseHTML(
    CHARTS.power(
      from(`### By radio and variant

| Scenario | Variant | Forced-sleep card | Card, 100 ms switch | Wi-Fi | LTE | Important packets missed |
| - | - | - | - | - | - | - |
| Arena | Full | 52% ± 2 | 9% ± 1 | 9% ± 1 | 9% ± 1 | 1% ± 0 |
| Arena | Full, geometry only | 30% ± 5 | 9% ± 1 | 9% ± 1 | 9% ± 1 | 0% ± 0 |`),
    ),
  );
  const widths = [...document.querySelectorAll('rect')].map((bar) => Number(bar.getAttribute('width')));
  expect(widths.slice(0, 4).map((width) => Math.round((50 * width) / widths[0]))).toEqual([50, 4, 25, 10]);
});

it('draws the twin beside the arc and the default predictor, on every dataset', () => {
  const figures = [...parseHTML(CHARTS.twin(readResults)).document.querySelectorAll('figure')];
  expect(figures).toHaveLength(4);
  for (const { textContent } of figures) expect(textContent).toMatch(/Arc: .*Core's predictor: .*Motion twin/);
});

it.each(Object.keys(CHARTS))('refuses to draw %s from an empty page, and names the page', (name) => {
  expect(() => CHARTS[name](from('# Empty'))).toThrow(/docs\/figures\/\w+\.(md|csv) has no (table|line)/);
});

it('names a missing column, or a cell with no number', () => {
  expect(() => CHARTS.speed(from(SPEED.replace(' **3,000** |', '')))).toThrow('no column "<b>Rival"');
  expect(() => CHARTS.speed(from(SPEED.replace('1,000', 'NaN')))).toThrow('no number for "10 entities" at "Ghostline"');
});
