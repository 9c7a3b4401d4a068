/** What `bindRoom` uses of a `Room` from @colyseus/sdk 0.18. */
export interface ColyseusRoom<State> {
  /** The room's state, as far as it has arrived. */
  readonly state: State;
  /** It tells only the local time, unless the room calls `defineInput`. */
  readonly clock: {
    /** `performance.now()`. */
    now(): number;
    /** When the last patch left, in ms on the room's clock, or 0 if none has said. */
    lastServerTime(): number;
    /** The ms between patches, or 0 in a room whose patches have no time. */
    patchInterval?(): number;
    /** In ms, or 0 until the room has acknowledged an input. */
    smoothedRtt(): number;
  };
  /** Listens for each patch, once all of it has been applied. */
  onStateChange(listener: () => void): unknown;
  /** Listens for the end of the connection. */
  onLeave(listener: () => void): unknown;
  /** Measures one round trip, in ms. */
  ping(listener: (roundTrip: number) => void): void;
}
