// A link can delay a snapshot by any amount, but cannot hurry it. So against the sender's count of time, the quickest
// arrivals lie on a line, and all others above it. Its height is the offset of the sender's clock, and its slope the rate.

/** Of the arrivals within this many ms, only the quickest is kept. */
const BUCKET_MS = 70;
const POINTS_KEPT = 80;
/** The numbers of latest points that are tried as the start of a new line. */
const RECENT_POINTS = [5, 10, 20];
/** With this many points, a new line must fit twice as well as the old. With half as many, five times. */
const POINTS_TO_HALVE = 20;
/** An arrival is on the line when it is within this many ms, plus this many times the jitter. */
const LEAST_TOLERANCE_MS = 20;
const TOLERATED_JITTERS = 4;
const JITTER_POINTS = 16;
/** Late snapshots that come in this share of the usual time are a backlog draining. */
const DRAINING = 0.75;

/** `sent` is in the sender's own count: ms, or ticks. */
type Point = readonly [sent: number, arrivedAt: number];

/** How much later `point` arrived than the line of that slope through `origin`. */
const above = (point: Point, origin: Point, slope: number): number =>
  point[1] - origin[1] - slope * (point[0] - origin[0]);

const quickest = (points: Point[], slope: number): Point =>
  points.reduce((best, point) => (above(point, best, slope) < 0 ? point : best));

/** The mean height of the points over the highest line of that slope that is under them all. */
function misfit(points: Point[], slope: number): number {
  const origin = quickest(points, slope);
  return points.reduce((sum, point) => sum + above(point, origin, slope), 0) / points.length;
}

const slopeBetween = (a: Point, b: Point): number => (b[1] - a[1]) / (b[0] - a[0]);

/** The slope between the quickest of the first third of two or more points, and the quickest of the last. */
function fitSlope(points: Point[]): number {
  const third = Math.ceil(points.length / 3);
  const rough = slopeBetween(points[0], points[points.length - 1]);
  return slopeBetween(quickest(points.slice(0, third), rough), quickest(points.slice(-third), rough));
}

/** Whether a new line, which the points miss by `next`, is better by more than so few points could show by chance. */
const isBetter = (next: number, current: number, points: number): boolean =>
  current > next * (1 + (POINTS_TO_HALVE / points) ** 2);

export class ArrivalFit {
  /** The ms of arrival to one of the sender's count. */
  slope: number;
  tolerance = LEAST_TOLERANCE_MS;
  /** For how many ms snapshots have been late by about the same, as after a pause. NaN if the newest is on time. */
  lateFor = Number.NaN;
  /** Whether the newest snapshot started a new line. */
  isNew = false;
  #lateSince: Point | undefined;
  #points: Point[] = [];
  #origin: Point | undefined;
  #bucketEnd = -Infinity;
  #jitter = 0;
  #count = 0;
  /** How many points the slope was fitted to. */
  #support: number;
  readonly #nominal: number | undefined;

  /** Starts from `slope`. If that `isNominal`, it is kept until the arrivals plainly contradict it. */
  constructor(slope: number, isNominal: boolean) {
    this.slope = slope;
    this.#nominal = isNominal ? slope : undefined;
    this.#support = isNominal ? Infinity : 1;
  }

  /** How much later than the quickest such a snapshot is, in ms. */
  lateness(sent: number, arrivedAt: number): number {
    return this.#origin ? above([sent, arrivedAt], this.#origin, this.slope) : 0;
  }

  /** Takes the newest snapshot. */
  add(sent: number, arrivedAt: number): void {
    const point: Point = [sent, arrivedAt];
    const points = this.#points;
    const last = points.at(-1);
    const wasLate = last && this.lateness(...last) > this.tolerance;
    const isDraining = wasLate && above(point, last, DRAINING * Math.min(this.slope, this.#nominal ?? Infinity)) < 0;
    if (last && (isDraining || arrivedAt < this.#bucketEnd)) {
      if (above(point, last, this.slope) < 0) points[points.length - 1] = point;
    } else {
      this.#measureJitter();
      if (points.push(point) > POINTS_KEPT) points.shift();
      this.#bucketEnd = arrivedAt + BUCKET_MS;
    }
    this.#refit();
    const since = this.#lateSince;
    const isAlike = since && Math.abs(above(point, since, this.slope)) < this.tolerance / 2;
    this.#lateSince = this.lateness(sent, arrivedAt) > this.tolerance ? (isAlike ? since : point) : undefined;
    this.lateFor = arrivedAt - (this.#lateSince?.[1] ?? Number.NaN);
  }

  /** By how far a point lies off the line through its neighbours, so that a change of rate is not taken for jitter. */
  #measureJitter(): void {
    const [a, b, c] = this.#points.slice(-3);
    if (!c) return;
    const off = Math.min(Math.abs(above(b, a, slopeBetween(a, c))), this.tolerance);
    this.#jitter += (off - this.#jitter) / Math.min(++this.#count, JITTER_POINTS);
    this.tolerance = LEAST_TOLERANCE_MS + TOLERATED_JITTERS * this.#jitter;
  }

  /** Whether the latest points lie well off the line, and on one of their own. */
  #startsNewLine(recent: Point[]): boolean {
    const off = this.lateness(...quickest(recent, this.slope)) + misfit(recent, this.slope);
    if (off < this.tolerance) return false;
    const slope = fitSlope(recent);
    const next = misfit(recent, slope);
    // A quicker sender gets ahead of the old line. A backlog only comes back down to it.
    const isBacklog = slope < DRAINING * this.slope && this.lateness(...recent[recent.length - 1]) >= 0;
    return !isBacklog && next < this.tolerance / 2 && isBetter(next, off, recent.length);
  }

  #refit(): void {
    const all = this.#points;
    const count = RECENT_POINTS.find((count) => count < all.length && this.#startsNewLine(all.slice(-count)));
    this.isNew = count !== undefined;
    if (count) this.#points = all.slice(-count);
    const points = this.#points;
    const nominal = this.#nominal;
    if (nominal && misfit(points, nominal) < this.tolerance / 2) this.slope = nominal;
    else if (points.length > (nominal ? RECENT_POINTS[0] - 1 : 1)) {
      const slope = fitSlope(points);
      const [next, current] = [misfit(points, slope), misfit(points, this.slope)];
      if (slope > 0 && (points.length >= this.#support ? next < current : isBetter(next, current, points.length))) {
        this.slope = slope;
        if (!nominal) this.#support = points.length;
      }
    }
    this.#origin = quickest(points, this.slope);
  }
}
