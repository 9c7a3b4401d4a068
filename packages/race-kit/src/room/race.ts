import type { RoomSettings } from '../protocol/join.js';
import type { Rules } from '../sim/racer.js';
import { ticksIn } from '../sim/ticks.js';
import { TRACK_IDS } from '../track/layouts.js';
import { GRID_SIZE, getTrack } from '../track/track.js';
import { BotCar } from './bot-car.js';
import { Contact } from './contact.js';
import { ContactStatus } from './contact-status.js';
import type { Entrant } from './entrant.js';
import { PlayerCar } from './player-car.js';
import { FINISH_WINDOW, restartTickOf } from './schedule.js';

const finishOf = ({ racer }: Entrant): number => racer.finishTick ?? Number.MAX_SAFE_INTEGER;

/** The cars of a room, through one race after another. */
export class Race {
  number = 1;
  rules: Rules;
  /** The leader comes first. */
  entrants: Entrant[];
  /** Undefined if cars pass through each other. */
  readonly contact: Contact | undefined;
  #playersSoFar = 0;

  constructor(
    private readonly settings: RoomSettings,
    public tick: number,
  ) {
    this.rules = this.#newRules();
    this.contact = settings.contact ? new Contact(tick) : undefined;
    this.entrants = Array.from({ length: settings.bots }, (_, i) => new BotCar(i, this.rules, tick, settings.seed));
  }

  /** Puts a player on the grid, with the laps that the last car has done in a race under way. Undefined if the grid is full. */
  addPlayer(name: string): PlayerCar | undefined {
    let slot = 0;
    while (this.entrants.some((entrant) => entrant.slot === slot)) slot++;
    if (slot >= GRID_SIZE) return undefined;
    const isOver = this.tick >= (this.rules.endTick ?? Number.POSITIVE_INFINITY);
    const lapsDone = isOver ? 0 : Math.min(this.entrants.at(-1)?.racer.lapsDone ?? 0, this.rules.laps - 1);
    const number = ++this.#playersSoFar;
    const car = new PlayerCar(`player-${number}`, name || `Player ${number}`, slot, this.rules, this.tick, lapsDone);
    if (this.contact) car.contact = new ContactStatus();
    this.entrants.push(car);
    return car;
  }

  remove(car: Entrant): void {
    this.entrants = this.entrants.filter((entrant) => entrant !== car);
  }

  step(): void {
    if (++this.tick === restartTickOf(this.rules)) this.restart(this.tick);
    if (this.contact) this.contact.step(this.entrants, this.tick, this.rules);
    else for (const entrant of this.entrants) if (entrant instanceof BotCar) entrant.driveAhead(this.tick);
    for (const entrant of this.entrants) entrant.advance(this.tick);

    const finished = this.entrants.filter(({ racer }) => racer.finishTick !== null).length;
    const isOver = this.tick > (this.rules.endTick ?? this.tick);
    // Once it is over, the cars that did not finish keep their order, however far they drive on.
    this.entrants.sort((a, b) => finishOf(a) - finishOf(b) || (isOver ? 0 : b.racer.distance - a.racer.distance));
    if (finished > 0 && !isOver) {
      const isAllHome = finished === this.entrants.length;
      this.rules.endTick = isAllHome ? this.tick : (this.rules.endTick ?? this.tick + FINISH_WINDOW);
    }
  }

  /** Begins the countdown on the next track. */
  restart(tick: number): void {
    this.tick = tick;
    this.number++;
    this.rules = this.#newRules();
    this.contact?.restart(tick);
    for (const entrant of this.entrants) entrant.restart(this.rules, tick);
  }

  #newRules(): Rules {
    const { track, laps, countdown } = this.settings;
    const id = TRACK_IDS[(TRACK_IDS.indexOf(track) + this.number - 1) % TRACK_IDS.length];
    return { track: getTrack(id), laps, startTick: this.tick + ticksIn(countdown), endTick: null };
  }
}
