import { type F, type Folder, gpx, kmlWithFolders, type Root } from '@tmcw/togeojson';
import type { Document, Element } from '@xmldom/xmldom';
import { faultIn, type Note, quote, type Source } from '../source.js';
import { readGeoJsonLines } from './geojson.js';
import { childrenOf, type Json, type Line, numberOf, parseXml } from './line.js';

const GOOGLE_EXTENSIONS = 'http://www.google.com/kml/ext/2.2';

const all = (root: Element, ...tags: string[]): Element[] =>
  tags.flatMap((tag) => Array.from(root.getElementsByTagName(tag)));
const child = (parent: Element, name: string): Element | undefined =>
  childrenOf(parent).find(({ localName }) => localName === name);
const isNumber = (text: string | null | undefined): boolean => Number.isFinite(numberOf(text));

/** The converter drops a damaged position without a word, which would cut a corner. */
function checkPosition(source: Source, element: Element, numbers: (string | null)[]): void {
  if (numbers.length >= 2 && numbers.length <= 3 && numbers.every(isNumber)) return;
  throw faultIn(source, `${quote(numbers.join(','))} is not a longitude and a latitude in degrees`, element.lineNumber);
}

/** The converter reads as far as a number goes, so it would take `1,500` for 1. A blank one is only missing. */
function checkAltitude(source: Source, element: Element | undefined): void {
  const text = element?.textContent?.trim();
  if (text && !isNumber(text))
    throw faultIn(source, `${quote(text)} is not an altitude in metres`, element?.lineNumber);
}

/** The converter knows tags only by their usual names, so a file with prefixes of its own is parsed again without. */
function withoutPrefixes(source: Source, root: Element): Element {
  const isOwn = ({ prefix, namespaceURI }: Element): boolean =>
    prefix !== null && (namespaceURI === root.namespaceURI || (namespaceURI === GOOGLE_EXTENSIONS && prefix !== 'gx'));
  const prefixes = new Set([root, ...all(root, '*')].filter(isOwn).map(({ prefix }) => prefix));
  if (prefixes.size === 0) return root;
  const text = source.text.replace(/(<\/?)([^\s<>/:]+):/g, (whole, start, prefix) =>
    prefixes.has(prefix) ? start : whole,
  );
  return parseXml({ ...source, text });
}

/** A watch starts a new segment after each pause, so the segments of a track are one line. */
function joinSegments(segments: readonly Element[], note: Note): void {
  if (segments.length > 1)
    note(`joined the ${segments.length} segments of the track on line ${segments[0].lineNumber}`);
  for (const segment of segments.slice(1)) {
    for (const point of childrenOf(segment)) segments[0].appendChild(point);
    segment.parentNode?.removeChild(segment);
  }
}

/** Tracks and routes, or else the waypoints in order. */
export function readGpxLines(source: Source, given: Element, note: Note): Line[] {
  const root = withoutPrefixes(source, given);
  for (const point of all(root, 'trkpt', 'rtept', 'wpt')) {
    checkPosition(source, point, [point.getAttribute('lon'), point.getAttribute('lat')]);
    checkAltitude(source, child(point, 'ele'));
  }
  for (const track of all(root, 'trk')) joinSegments(all(track, 'trkseg'), note);
  return readGeoJsonLines(source, { ...gpx(root.ownerDocument as Document) }, note);
}

/** Puts a `<coordinates>` in the strict form that the converter needs, and as Google Earth would show it. */
function tidyCoordinates(source: Source, element: Element, note: Note): void {
  const tuples = (element.textContent ?? '').replace(/\s*,\s*/g, ',').match(/\S+/g) ?? [];
  const positions = tuples.map((tuple) => tuple.split(','));
  for (const position of positions) checkPosition(source, element, position);
  let mode: string | undefined;
  for (let at = element.parentElement; at && !mode; at = at.parentElement) {
    mode = child(at, 'altitudeMode')?.textContent?.trim();
    if (at.localName === 'Placemark') break;
  }
  const isLevel = new Set(positions.flatMap(([, , altitude]) => (altitude ? Number(altitude) : []))).size <= 1;
  const isClamped = !isLevel && mode?.startsWith('clamp');
  const where = `the altitudes on line ${element.lineNumber}`;
  if (isClamped) note(`left out ${where}, as their altitudeMode is ${mode}`);
  else if (!isLevel && mode !== 'absolute') note(`took ${where} for absolute, as the ground's height is unknown`);
  element.textContent = positions.map((position) => position.slice(0, isClamped ? 2 : 3).join(',')).join(' ');
}

/** Folders become named collections. Overlays and links have an outline, but are no lines. */
function toGeoJson(node: Root | Folder | F): Json {
  if (node.type === 'Feature') return node.properties?.['@geometry-type'] ? {} : { ...node };
  return { properties: node.type === 'folder' ? node.meta : {}, features: node.children.map(toGeoJson) };
}

/** Paths, tracks and the outer rings of polygons, or else each folder's placemarks in order. */
export function readKmlLines(source: Source, given: Element, note: Note): Line[] {
  const root = withoutPrefixes(source, given);
  for (const element of all(root, 'coordinates')) tidyCoordinates(source, element, note);
  for (const element of all(root, 'gx:coord', 'coord')) {
    const numbers = element.textContent?.match(/\S+/g) ?? [];
    // An empty one marks a moment with no fix.
    if (numbers.length === 0) element.parentNode?.removeChild(element);
    else checkPosition(source, element, numbers);
    element.textContent = numbers.join(' ');
  }
  for (const track of all(root, 'gx:MultiTrack', 'MultiTrack')) joinSegments(all(track, 'gx:Track', 'Track'), note);
  if (all(root, 'NetworkLink').length > 0) note('did not follow its NetworkLink to another file');
  return readGeoJsonLines(source, toGeoJson(kmlWithFolders(root.ownerDocument as Document)), note);
}
