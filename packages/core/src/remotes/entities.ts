import type { EntityOptions } from '../types/options.js';
import type { EntityId } from '../types/remotes.js';
import type { Entity } from './entity.js';

/** `changes` laid over `options`, where an undefined one takes the option away. */
const merged = (options: EntityOptions | undefined, changes: EntityOptions): EntityOptions =>
  Object.fromEntries(Object.entries({ ...options, ...changes }).filter(([, value]) => value !== undefined));

/** The entities of one world by id, and the options of each. */
export class Entities {
  readonly byId = new Map<string, Entity>();
  /** Spares games with numeric ids a new string for each pose in each frame. */
  readonly #byNumber = new Map<number, Entity>();
  readonly #ownOptions = new Map<string, EntityOptions>();
  #sharedOptions: EntityOptions = {};

  find(id: EntityId): Entity | undefined {
    return typeof id === 'string' ? this.byId.get(id) : (this.#byNumber.get(id) ?? this.byId.get(String(id)));
  }

  add(entity: Entity): void {
    const number = Number(entity.id);
    this.byId.set(entity.id, entity);
    if (String(number) === entity.id) this.#byNumber.set(number, entity);
  }

  /** Forgets an entity, and its own options. */
  delete(id: string): void {
    if (String(Number(id)) === id) this.#byNumber.delete(Number(id));
    this.byId.delete(id);
    this.#ownOptions.delete(id);
  }

  optionsOf(id: string): EntityOptions {
    return this.#ownOptions.has(id) ? { ...this.#sharedOptions, ...this.#ownOptions.get(id) } : this.#sharedOptions;
  }

  /** Every set of options in use. */
  allOptions(): EntityOptions[] {
    return [this.#sharedOptions, ...this.#ownOptions.values()];
  }

  /** Changes the options of one id or, with none, the shared ones. */
  configure(id: string | undefined, changes: EntityOptions, drawTime: number): void {
    if (id === undefined) this.#sharedOptions = merged(this.#sharedOptions, changes);
    else this.#ownOptions.set(id, merged(this.#ownOptions.get(id), changes));
    for (const key of id === undefined ? this.byId.keys() : [id])
      this.byId.get(key)?.configure(this.optionsOf(key), drawTime);
  }

  clearOwnOptions(): void {
    this.#ownOptions.clear();
  }
}
