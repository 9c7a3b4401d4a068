import { expect, it } from 'vitest';
import { loadCourse } from '../src/index.js';
import { withNotes } from './scratch.js';

const svg = (body, root = 'viewBox="0 0 500 500"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${root}>${body}</svg>`;
const load = (body, options, root) => withNotes(loadCourse, svg(body, root), options);
const square = (attributes = '') => `<path ${attributes} d="M0 0H100V100H0z"/>`;
const SMALL = '<path d="M0 0h3v4z"/>';

/** Each gives the square's length, and where its corner at 100, 0 ends up. */
it.each([
  [square('transform="matrix(.5-.5.5.5 0 0)"'), 282.84, [50, -50]],
  [square('transform="translate(10-20)"'), 400, [110, -20]],
  [square('transform=" translate (1e1,+2.)scale(2) , rotate(90 50 50)"'), 800, [210, 202]],
  [square('transform="scale(9)" style="transform: translateY(10%) rotate(.25turn) scaleX(50%)"'), 300, [0, 100]],
  [square('style="transform: translate(1in, 10px) skew(0deg, 45deg)"'), 482.84, [196, 110]],
  [square('style="transform: scale(2); transform-origin: top center"'), 800, [-50, 0]],
  [`<style>#a{transform:scale(2)} g .b{transform:scale(3)}</style><g>${square('id="a" class="b"')}</g>`, 800, [200, 0]],
  [`<style>path{transform:scale(2)!important}</style>${square('style="transform:none"')}`, 800, [200, 0]],
  [`<svg x="10" width="400" height="200" viewBox="0 0 100 100">${square()}</svg>`, 800, [310, 0]],
  [`<svg width="400" height="200" viewBox="0 0 100 100" preserveAspectRatio="none">${square()}</svg>`, 1200, [400, 0]],
  [
    `<svg height="200" viewBox="50 0 100 100" preserveAspectRatio="xMinYMax slice">${square()}</svg>`,
    2000,
    [250, -300],
  ],
  [`<defs>${square('id="a"')}</defs><use xlink:href="#a" x="5" transform="scale(2)"/>`, 800, [210, 0]],
  [`<symbol id="a" viewBox="0 0 100 100">${square()}</symbol><use href="#a" width="50" height="50"/>`, 200, [50, 0]],
  [`<style media="print, Screen">path{transform:scale(2)}</style>${square()}`, 800, [200, 0]],
  ['<rect width="20%" height="75pt"/>', 400, [100, 0]],
])('places %s', (body, length, [x, y]) => {
  const [course, notes] = load(body);
  expect([course.length, course.points[1]]).toEqual([
    expect.closeTo(length),
    { x: expect.closeTo(x), y: expect.closeTo(y), z: 0 },
  ]);
  expect(notes).toBe('');
});

it.each([
  ['<circle r="40%"/>', 200],
  ['<circle r="25.4mm"/>', 96],
  ['<ellipse r="5" rx="100" ry="100"/>', 100],
  ['<circle r="1" style="r: 30px"/>', 30],
  ['<svg viewBox="0 0 10 10" width="50%" height="50%"><circle r="10%"/></svg>', 25],
])('measures %s', (body, radius) => expect(load(body)[0].length / (2 * Math.PI * radius)).toBeCloseTo(1, 3));

it.each([
  `<g id="Track" style="fill:none;display:none">${square()}</g>`,
  `<g id="Track" display="none">${square('display="inline"')}</g>`,
  `<g id="Track" visibility="hidden">${square()}</g>`,
  `<defs><style><![CDATA[ .st0, .st1 { display: none; } ]]></style></defs><g id="Track" class="a st1">${square()}</g>`,
])('passes over %s, unless it is asked for or alone', (hidden) => {
  const lengthAndNotes = ([course, notes]) => [course.length, notes];
  expect(lengthAndNotes(load(hidden + SMALL))).toEqual([12, 'passed over what is hidden: #1 "Track" (4 points)']);
  expect(load(hidden + SMALL, { layer: 'track' })[0].length).toBe(400);
  expect(lengthAndNotes(load(hidden))).toEqual([400, expect.stringContaining('though it is hidden')]);
});

it('takes a visible shape in a group of hidden ones', () => {
  expect(load(`<g visibility="hidden">${SMALL}${square('visibility="visible"')}</g>`)[0].length).toBe(400);
});

it('prefers a path to a background and to copies, and numbers it as if they were not there', () => {
  const body = `<rect width="500" height="500"/><use href="#a" x="9"/>${square('id="a"')}`;
  expect(load(body)).toEqual([expect.objectContaining({ length: 400 }), expect.stringMatching(/^took #1 "a".* of 3/)]);
});

it.each([
  [square('transform="scale(2 3 4)"'), /transform "scale\(2 3 4\)" on line 1/],
  [square('style="transform: rotateX(40deg)"'), /transform "rotateX/],
  [square('style="transform: rotate(9deg); transform-box: fill-box"'), /transform-box/],
  [`<g style="scale: 2">${square()}</g>`, /CSS scale/],
  [`<g clip-path="url(#c)">${square()}</g>`, /clip-path/],
  [`<g style="&st0;">${square()}</g>`, /entity "&st0;"/],
  [`<g><animateTransform/>${square()}</g>`, /animation/],
  [`<style>@media print { path { display: none } }</style>${square()}`, /CSS "@media/],
  [`<style>@import "more.css";</style>${square()}`, /CSS "@import/],
  [`<style media="print">path { transform: scale(2) }</style>${square()}`, /<style> for the media "print" on line 1/],
  [`<image href="track.svg"/>${square()}`, /<image> "track.svg" on line 1/],
  [`<image xlink:href="track.png"/>${square()}`, /<image> "track.png"/],
  [`<use href="other.svg#a"/>${square()}`, /<use> of "other.svg#a"/],
  [`<g id="a"><use href="#a"/></g>${square()}`, /<use> of "#a"/],
  ['<rect width="100em" height="100"/>', /unit of width "100em"/],
])('names what it does not apply in %s', (body, note) => {
  const [course, notes] = load(body);
  expect([course.length, notes]).toEqual([expect.closeTo(400), expect.stringMatching(note)]);
});

it("keeps the units of the outermost viewBox, and says so if they are not the screen's", () => {
  const [course, notes] = load(square(), {}, 'width="210mm" height="297mm" viewBox="0 0 210 297"');
  expect([course.length, notes]).toEqual([400, expect.stringMatching(/viewBox.* 3.78 px each/)]);
});

it('stops copying copies of copies', () => {
  const level = (i) => `<g id="g${i + 1}">${`<use href="#g${i}"/>`.repeat(10)}</g>`;
  const levels = Array.from({ length: 12 }, (_, i) => level(i)).join('');
  const seed = `<path id="g0" d="M0 0${'h1'.repeat(2000)}"/>`;
  const [course, notes] = load(`<defs>${seed}${levels}</defs><use href="#g12"/>${square()}`);
  expect([course.length, notes]).toEqual([400, expect.stringContaining('left out some <use>')]);
});

it('counts the points of curves before it makes any, and only for the line that is taken', () => {
  const body = `<path d="M0 0${'c10 20 20-20 30 1'.repeat(10_300)}"/>${square('id="a"')}`;
  expect(() => load(body, { layer: '#1' })).toThrow(/10300 curves need 1009401 points, over the limit of 1000000/);
  expect(load(body, { layer: 'a' })[0].length).toBe(400);
});
