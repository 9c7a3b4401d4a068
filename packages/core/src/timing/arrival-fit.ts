// A link can delay a snapshot by any amount, but cannot hurry it. So against the sender's count of time, the quickest
// arrivals lie on a line, and all others above it. Its height is the offset of the sender's clock, and its slope the rate.

/** Of the arrivals within this many ms, only the quickest is kept. */
const BUCKET_MS = 40;
const POINTS_KEPT = 48;
/** The latest points can overrule the rest when they are this many, and span this long. */
const RECENT_POINTS = 4;
const RECENT_MS = 500;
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

export class ArrivalFit {
  /** The ms of arrival to one of the sender's count. */
  slope: number;
  tolerance = LEAST_TOLERANCE_MS;
  /** How many points in a row have been late, or 0 once they have begun to catch up. */
  lateRun = 0;
  #points: Point[] = [];
  #origin: Point | undefined;
  #bucketEnd = -Infinity;
  #jitter = 0;
  #count = 0;
  #isBacklog = false;
  readonly #nominal: number | undefined;

  /** Starts from `slope`. If that `isNominal`, it is kept until the arrivals plainly contradict it. */
  constructor(slope: number, isNominal: boolean) {
    this.slope = slope;
    this.#nominal = isNominal ? slope : undefined;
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
      this.lateRun++;
    }
    this.#refit(arrivedAt);
    const isLate = this.lateness(sent, arrivedAt) > this.tolerance;
    this.#isBacklog = isLate && (this.#isBacklog || Boolean(isDraining));
    if (!isLate || this.#isBacklog) this.lateRun = 0;
  }

  /** By how far a point lies off the line through its neighbours, so that a change of rate is not taken for jitter. */
  #measureJitter(): void {
    const [a, b, c] = this.#points.slice(-3);
    if (!c) return;
    const off = Math.min(Math.abs(above(b, a, slopeBetween(a, c))), this.tolerance);
    this.#jitter += (off - this.#jitter) / Math.min(++this.#count, JITTER_POINTS);
    this.tolerance = LEAST_TOLERANCE_MS + TOLERATED_JITTERS * this.#jitter;
  }

  #refit(now: number): void {
    const { tolerance } = this;
    const start = this.#points.findLastIndex(([, arrivedAt]) => arrivedAt <= now - RECENT_MS);
    const from = Math.min(start, this.#points.length - RECENT_POINTS);
    if (from > 0) {
      const recent = this.#points.slice(from);
      const isOff = this.lateness(...quickest(recent, this.slope)) + misfit(recent, this.slope) > tolerance;
      if (isOff && misfit(recent, fitSlope(recent)) < tolerance / 4) this.#points = recent;
    }

    const points = this.#points;
    const nominal = this.#nominal;
    if (nominal && misfit(points, nominal) < tolerance / 2) this.slope = nominal;
    else if (nominal ? from >= 0 : points.length > 1) {
      const slope = fitSlope(points);
      const error = misfit(points, slope);
      const isTrusted = error < tolerance / 4 || (!nominal && this.#count < JITTER_POINTS);
      if (isTrusted && slope > 0 && error < misfit(points, this.slope)) this.slope = slope;
    }
    this.#origin = quickest(points, this.slope);
  }
}
