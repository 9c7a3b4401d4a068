import { type Client, Room } from '@colyseus/core';
import { PROTOCOL_CODE_MASK, Protocol } from '@colyseus/shared-types';
import { BOT_KINDS, type BotKind, createBot, createRacer, getTrack, stepRacer, TICK_MS } from '@ghostline/race-kit';
import { Car, Pedals, Race, TRACK } from './state.js';

const RULES = { track: getTrack(TRACK), laps: Infinity, startTick: 0, endTick: null };

interface Entrant {
  racer: ReturnType<typeof createRacer>;
  /** Drives a player's car too, until the player first accelerates. */
  bot?: ReturnType<typeof createBot>;
}

/** In Colyseus 0.18, one malformed frame of this kind hangs the process. This game sends none. */
function blankUnreliableInput(frame: Buffer): void {
  if ((frame[0] & PROTOCOL_CODE_MASK) === Protocol.ROOM_INPUT_UNRELIABLE) frame.fill(0);
}

export class RaceRoom extends Room<{ state: Race; input: Pedals }> {
  override maxClients = 8;
  override patchRate = 100;
  override state = new Race({ time: 0 });
  // Declaring an input is also what turns on the clients' `room.clock`.
  override inputs = this.defineInput(Pedals, { sanitize: { steer: [-1, 1], throttle: [0, 1], brake: [0, 1] } });
  private readonly entrants = new Map<string, Entrant>();
  private tick = 0;

  override onCreate(): void {
    for (const kind of BOT_KINDS) this.enter(kind, kind);
    // Tick n is the instant n * TICK_MS of the room's clock, however late the timer fires.
    this.setTimestep(() => {
      while ((this.tick + 1) * TICK_MS <= this.clock.elapsedTime) this.step();
    }, TICK_MS);
  }

  override onJoin({ sessionId, ref }: Client): void {
    ref.prependListener('message', blankUnreliableInput);
    this.enter(sessionId, 'cruiser');
  }

  override onLeave({ sessionId }: Client): void {
    this.entrants.delete(sessionId);
    this.state.cars.delete(sessionId);
  }

  override broadcastPatch(): boolean {
    const hasChanges = super.broadcastPatch();
    for (const car of this.state.cars.values()) car.wasReset = false;
    return hasChanges;
  }

  private enter(id: string, kind: BotKind): void {
    const slot = this.entrants.size;
    this.entrants.set(id, { racer: createRacer(RULES, slot), bot: createBot(RULES.track, kind, slot) });
  }

  private step(): void {
    this.state.time = ++this.tick * TICK_MS;
    for (const [id, entrant] of this.entrants) {
      // Taking inputs acknowledges them, which is how a client's clock learns the round trip.
      const input = this.inputs.get(id);
      input.drain();
      const { steer = 0, throttle = 0, brake = 0 } = input.latest ?? {};
      if (throttle > 0) entrant.bot = undefined;

      const { racer, bot } = entrant;
      const { resets } = racer;
      stepRacer(racer, bot?.(racer) ?? { steer, throttle, brake }, this.tick, RULES);

      const { x, z, vx, vz, heading } = racer;
      const car = this.state.cars.getOrInsertComputed(id, () => new Car()).assign({ x, z, vx, vz, heading });
      if (racer.resets > resets) car.wasReset = true;
    }
  }
}
