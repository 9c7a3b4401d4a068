import type { Vec3 } from '@ghostline/core';
import { isLabelledGhost, tagOpacity } from '../../art/chase-view.js';
import { twinLabel } from '../../art/pictures.js';
import type { RaceClient, Standing, TruePose } from '../../client/types.js';
import { gapBetween } from '../../math.js';
import { html, setAttribute, setText, svg, type Widget } from '../dom.js';
import type { HudSwitches, ScreenPoint, ToScreen } from '../options.js';

interface Tag extends ScreenPoint {
  key: string;
  kind: 'twin' | 'car' | 'ghost';
  text: string;
  colour: string;
}

/** Where two tags would overlap, the earlier kind is shown, and then the nearer. */
const KINDS: readonly Tag['kind'][] = ['twin', 'car', 'ghost'];
/** In CSS pixels. */
const TAG_HEIGHT = 19;
/** In metres. A ghost that is nearer to its car overlaps it, and needs no name or line of its own. */
const APART = 3;
/** Heights, in metres. */
const [ROOF, DOOR] = [1.7, 0.6];

const at = ({ x, z }: Readonly<Vec3>, y: number): Vec3 => ({ x, y, z });

/** Says how far a ghost trails, to the half second, if it does. */
const ageOf = (ghost: TruePose): string | undefined =>
  isLabelledGhost(ghost, 0) ? `, ${Math.ceil(ghost.age / 500) / 2} s ago` : undefined;

/** The tags of one car, and the line that ties it to its ghost. */
function describe(
  client: RaceClient,
  { id, name, colour, twin }: Standing,
  showsTruth: boolean,
  toScreen: ToScreen,
): { tags: Tag[]; tie: string } {
  const isOwn = id === client.car?.id;
  const position = isOwn ? client.car?.position : client.drawn.get(id);
  const tags: Tag[] = [];
  if (!position) return { tags, tie: '' };
  function add(key: string, kind: Tag['kind'], text: string, place: Readonly<Vec3>): void {
    const point = toScreen(at(place, ROOF));
    if (point) tags.push({ ...point, key, kind, text, colour });
  }

  if (!isOwn) add(id, twin ? 'twin' : 'car', twin ? twinLabel(name) : name, position);
  const ghost = isOwn || showsTruth ? client.ghostPose(id) : undefined;
  if (ghost && isOwn) add(id, 'twin', `Your twin${ageOf(ghost) ?? ''}`, ghost.position);
  if (!ghost || gapBetween(ghost.position, position) < APART) return { tags, tie: '' };
  if (!isOwn) add(`${id} ghost`, 'ghost', name + (ageOf(ghost) ?? ', true position'), ghost.position);
  const [from, to] = [position, ghost.position].map((end) => toScreen(at(end, DOOR)));
  return { tags, tie: from && to ? `M${from.x} ${from.y}L${to.x} ${to.y}` : '' };
}

/** Keeps one child of `parent` for each key that is asked for between two sweeps. */
function createPool<Made extends Element>(parent: Element, make: () => Made) {
  const [children, used] = [new Map<string, Made>(), new Set<string>()];
  return {
    get(key: string): Made {
      used.add(key);
      const child = children.get(key) ?? parent.appendChild(make());
      children.set(key, child);
      return child;
    },
    sweep(): void {
      for (const [key, child] of children) if (!used.has(key) && children.delete(key)) child.remove();
      used.clear();
    },
  };
}

/** Names over the cars and their ghosts, in any engine. A name that would cover another gives way. */
export function createTags(client: RaceClient, switches: HudSwitches, toScreen: ToScreen): Widget {
  const lines = svg('svg');
  const element = html('div', { class: 'hud-tags', 'aria-hidden': 'true' }, lines);
  const ties = createPool(lines, () => svg('path'));
  const labels = createPool(element, () => html('bdi'));
  const widths = new WeakMap<Element, number>();

  function write({ key, kind, text, colour }: Tag): HTMLElement {
    const label = labels.get(key);
    if (label.textContent === text) return label;
    setText(label, text);
    label.className = `hud-tag-${kind}`;
    label.style.borderColor = colour;
    // Measuring costs a layout, so it is done only for new text.
    widths.set(label, label.offsetWidth);
    return label;
  }

  function place(tags: Tag[]): void {
    const taken: { x: number; y: number; width: number }[] = [];
    tags.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || (a.distance ?? 0) - (b.distance ?? 0));
    for (const tag of tags) {
      const { x, y, kind, distance } = tag;
      const label = write(tag);
      const width = widths.get(label) ?? 0;
      const covers = taken.some(
        (other) => Math.abs(other.x - x) < (other.width + width) / 2 && Math.abs(other.y - y) < TAG_HEIGHT,
      );
      const clarity = distance === undefined || kind === 'twin' ? 1 : tagOpacity(distance);
      const opacity = covers ? 0 : clarity;
      if (opacity > 0) taken.push({ x, y, width });
      label.toggleAttribute('data-covered', covers);
      label.style.opacity = String(opacity);
      label.style.transform = `translate(${x - width / 2}px, ${y - TAG_HEIGHT}px)`;
    }
  }

  return {
    element,
    update(): void {
      const all: Tag[] = [];
      for (const car of client.race?.standings ?? []) {
        const { tags, tie } = describe(client, car, switches.truePositions, toScreen);
        all.push(...tags);
        if (!tie) continue;
        setAttribute(ties.get(car.id), 'd', tie);
        setAttribute(ties.get(car.id), 'stroke', car.colour);
      }
      place(all);
      ties.sweep();
      labels.sweep();
    },
  };
}
