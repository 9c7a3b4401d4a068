import type { Level } from '../areas/map.js';
import { distanceBetween } from '../geometry.js';
import type { TrackedEntity } from './entity.js';
import type { Key } from './key.js';
import type { Settings } from './options.js';
import { isTurningTo, type Reachable, timeToClose, timeToFace, timeToRing, timeToSight } from './pairs.js';
import { Tiles } from './tiles.js';

/** For how many ms nothing can matter to a player, and the rule that showed it. */
export interface SafeWindow {
  time: number;
  rule: 'single-ring' | 'dual-ring' | 'areas' | 'view-angle';
}

/** Dual Ring's rings are this many ms of travel apart. */
const RING_STEP = 200;

/** The world at one instant, and the rules that look at it. */
export class WorldState {
  readonly #tiles: Tiles<TrackedEntity>;
  readonly #reachable = new Map<TrackedEntity, Reachable>();
  readonly #oldest: number;
  readonly #slowest: number;

  constructor(
    entities: readonly TrackedEntity[],
    private readonly byId: ReadonlyMap<Key, TrackedEntity>,
    private readonly settings: Settings,
    readonly now: number,
  ) {
    this.#tiles = new Tiles(entities, settings.range + (2 * settings.topSpeed * settings.longest) / 1000);
    this.#oldest = entities.reduce((most, { age }) => Math.max(most, age), 0);
    this.#slowest = entities.reduce((most, { latency }) => Math.max(most, latency), 0);
  }

  /** Picks the rules by genre and density. */
  safeWindowOf(viewer: TrackedEntity): SafeWindow {
    const { recency } = viewer;
    const { genre, map, topSpeed, nearest, longest, wakeTime, scanInterval } = this.settings;
    const trustsVelocity = genre !== 'shooter' && !map;
    if (trustsVelocity && this.now >= recency.scannedAt && this.now < recency.scannedAt + scanInterval) {
      const watched = recency.shortlist().flatMap((id) => this.byId.get(id) ?? []);
      return this.#singleRing(viewer, watched);
    }
    const lookAhead = longest + viewer.latency + wakeTime + RING_STEP + (viewer.age + this.#oldest) / 2;
    const radius = viewer.range + (2 * topSpeed * lookAhead) / 1000;
    const near = this.#tiles.within(viewer, radius).filter((other) => other !== viewer);
    if (map) return this.#areas(viewer, near, map, radius);
    if (!trustsVelocity || near.length > nearest) return this.#dualRing(viewer, near);
    recency.scan(near, this.now);
    return this.#singleRing(viewer, near);
  }

  /** Whether the player and their nearest, or anyone whose nearest they are, are turning to face each other. */
  isBeingEngaged(viewer: TrackedEntity, time: number): boolean {
    const near = this.#tiles.within(viewer, viewer.range);
    const turnsTo = (a: TrackedEntity, b: TrackedEntity): boolean =>
      isTurningTo(a, b, time, this.settings) &&
      !near.some((other) => other !== a && distanceBetween(a, other) < distanceBetween(a, b));
    return near.some((other) => other !== viewer && (turnsTo(viewer, other) || turnsTo(other, viewer)));
  }

  #singleRing(viewer: TrackedEntity, others: readonly TrackedEntity[]): SafeWindow {
    const timeOf = (other: TrackedEntity): number => timeToClose(viewer, other, this.settings.topSpeed);
    const closing = others
      .filter((other) => other !== viewer && timeOf(other) < Number.POSITIVE_INFINITY)
      .sort((a, b) => distanceBetween(viewer, a) - distanceBetween(viewer, b))
      .filter((other, i) => i < this.settings.nearest || timeOf(other) <= 0);
    return this.#least(viewer, closing, 'single-ring', timeOf);
  }

  #dualRing(viewer: TrackedEntity, others: readonly TrackedEntity[]): SafeWindow {
    const timeOf = (other: TrackedEntity): number =>
      Math.floor(timeToRing(viewer, other, this.settings.topSpeed) / RING_STEP) * RING_STEP;
    return this.#least(viewer, others, 'dual-ring', timeOf);
  }

  #areas(viewer: TrackedEntity, others: readonly TrackedEntity[], map: Level, radius: number): SafeWindow {
    const { topSpeed, overrun } = this.settings;
    const clusters = map.clustersWithin(viewer, radius);
    const isWalledOff = (other: TrackedEntity): boolean => {
      const homes = map.clustersAt(other);
      return clusters.size > 0 && homes.length > 0 && !homes.some((home) => clusters.has(home));
    };
    const timeOf = (other: TrackedEntity): number => {
      if (isWalledOff(other)) return Number.POSITIVE_INFINITY;
      const sight = timeToSight(this.#reachableBy(viewer, map), this.#reachableBy(other, map), map.visible, topSpeed);
      const isHidden = !map.mightSee(viewer, other);
      return Math.max(isHidden ? sight + overrun : sight, timeToRing(viewer, other, topSpeed));
    };
    return this.#least(viewer, others, 'areas', timeOf);
  }

  #reachableBy(entity: TrackedEntity, map: Level): Reachable {
    const { topSpeed, longest, wakeTime } = this.settings;
    const limit = (topSpeed * (entity.age + longest + this.#slowest + wakeTime)) / 1000;
    const areas = this.#reachable.get(entity) ?? { age: entity.age, reach: map.areasWithin(entity, limit) };
    this.#reachable.set(entity, areas);
    return areas;
  }

  /** Another entity matters once it is in play, near enough and in view, so the latest of those times counts. */
  #least(
    viewer: TrackedEntity,
    others: readonly TrackedEntity[],
    rule: SafeWindow['rule'],
    timeOf: (other: TrackedEntity) => number,
  ): SafeWindow {
    const least: SafeWindow = { time: Number.POSITIVE_INFINITY, rule };
    for (const other of others) {
      const apart = Math.max(timeOf(other), other.absentFor);
      if (apart >= least.time) continue;
      const unseen = this.settings.genre === 'racing' ? 0 : timeToFace(viewer, other, this.settings);
      if (unseen >= least.time) continue;
      least.time = Math.max(apart, unseen);
      least.rule = unseen > apart ? 'view-angle' : rule;
      if (least.time <= 0) break;
    }
    return least;
  }
}
