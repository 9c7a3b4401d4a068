import { SnapshotInterpolation } from '@geckos.io/snapshot-interpolation';
import type { Sample } from '../drives.js';
import { EPOCH, type Peer } from './peer.js';

type Packet = ReturnType<typeof SnapshotInterpolation.CreateSnapshot>;

let time = 0;
SnapshotInterpolation.Now = (): number => time;

/** The real @geckos.io/snapshot-interpolation, with a buffer of `delay` ms. */
export function geckos(delay: number): Peer<Packet> {
  // The correction is for drifting clocks. These do not drift, and it would jump with the jitter.
  const library = new SnapshotInterpolation(undefined, { autoCorrectTimeOffset: false });
  library.interpolationBuffer.set(delay);
  let isDrawn = false;
  return {
    pack(cars: readonly Sample[]): Packet {
      time = EPOCH + cars[0].time;
      return library.snapshot.create(cars.map(({ position }, id) => ({ id: String(id), ...position })));
    },
    receive(packet: Packet, now: number): void {
      time = EPOCH + now;
      library.snapshot.add(packet);
    },
    draw(now: number, out: Float64Array): void {
      time = EPOCH + now;
      // With a dry buffer it gives nothing, and a game leaves its cars where they are.
      const state = library.calcInterpolation('x y z')?.state ?? (isDrawn ? [] : library.vault.get()?.state);
      if (!Array.isArray(state)) return;
      isDrawn = true;
      for (let i = 0; i < state.length; i++) {
        out[3 * i] = state[i].x as number;
        out[3 * i + 1] = state[i].y as number;
        out[3 * i + 2] = state[i].z as number;
      }
    },
  };
}
