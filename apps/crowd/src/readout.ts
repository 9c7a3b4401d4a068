const SHOWN_EVERY_MS = 500;
const DECIMALS = { update: 1, receive: 1, render: 1, snapshots: 0, error: 2 };

type FrameStats = Record<keyof typeof DECIMALS, number>;

const NAMES = Object.keys(DECIMALS) as (keyof FrameStats)[];

export function show(id: string, value: number, decimals = 0): void {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  (document.getElementById(id) as HTMLElement).textContent = value.toLocaleString('en', digits);
}

/** Shows the mean of the last half second's frames, which also evens out a browser's coarse timer. */
export class Readout {
  private frames: FrameStats[] = [];
  private since = performance.now();

  /** Returns whether the page was rewritten. */
  add(frame: FrameStats): boolean {
    const count = this.frames.push(frame);
    const elapsed = performance.now() - this.since;
    if (elapsed < SHOWN_EVERY_MS) return false;
    for (const name of NAMES)
      show(name, this.frames.reduce((sum, each) => sum + each[name], 0) / count, DECIMALS[name]);
    show('rate', (1000 * count) / elapsed);
    this.frames = [];
    this.since += elapsed;
    return true;
  }
}
