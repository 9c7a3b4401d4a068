import { A_BOOLEAN, checkOptions, demand, isNumber, type Rule } from '../check.js';
import type { EntityId, Pose } from '../types/remotes.js';

/** Puts a pose on an engine's object. */
export interface PoseWriter<Data = unknown> {
  (pose: Pose<Data>): void;
  /** Called once when the binding ends, in whatever way: the place to undo what binding did to the object. */
  release?: () => void;
}

/** Puts poses on all the instances of a mesh. It looks them up itself. */
export interface ListWriter {
  (): void;
  release?: () => void;
}

interface ListBinding {
  id?: undefined;
  write: ListWriter;
  /** Throws, as a single instance cannot be taken from a list. */
  refuse(instance: number): void;
}

type Binding<Data> = { id: string; write: PoseWriter<Data> } | ListBinding;

/** The slots of an object itself, and of all its instances at once. A single instance's slot is its index. */
const WHOLE = -1;
const LIST = -2;

interface Bound<Data> {
  slots: Map<number, Binding<Data>>;
  /** The last in which it was written. */
  frame: number;
}

/** Which object follows which entity. */
export interface Bindings<Target, Data = unknown> {
  /** Has `write` called with the entity's pose on each update. It replaces what the object, or that instance, had. */
  bind(id: EntityId, target: Target, write: PoseWriter<Data>, instance?: number): void;
  /** Frees one instance or, with none given, the object and all its instances. */
  unbind(target: Target, instance?: number): void;
}

export interface BindingTable<Target, Data> extends Bindings<Target, Data> {
  add(target: Target, slot: number, binding: Binding<Data>): void;
  /** Ends those of an object's bindings that `picks` chooses. */
  freeSome(target: Target, picks: (binding: Binding<Data>, slot: number) => boolean): void;
  remove(id: EntityId): void;
  clear(): void;
  writeAll(): void;
}

/** Checks the options of `bind` or `unbind`. An engine with instances tells how many there are, and what has them. */
export function checkBindOptions(verb: string, options: unknown, instances?: { count: number; of: string }): void {
  const rules: Record<string, Rule> = { rotation: A_BOOLEAN };
  if (instances) {
    const { count, of } = instances;
    rules.instance = [
      (index) => Number.isInteger(index) && (index as number) >= 0 && (index as number) < count,
      count ? `a whole number from 0 to ${count - 1}` : `given only with ${of}`,
    ];
  }
  checkOptions(verb, options, rules);
}

export function createBindings<Target, Data>(
  poseOf: (id: string) => Pose<Data> | undefined,
  parentOf: (target: Target) => Target | null | undefined,
): BindingTable<Target, Data> {
  const table = new Map<Target, Bound<Data>>();
  let frame = 0;

  function writeBinding({ id, write }: Binding<Data>): void {
    if (id === undefined) write();
    else {
      const pose = poseOf(id);
      if (pose) write(pose);
    }
  }

  function writeBound(bound: Bound<Data> | undefined, target: Target): void {
    if (!bound || bound.frame === frame) return;
    bound.frame = frame;
    // Ancestors first: a world pose is made local through them, so moving one afterwards would carry the child off.
    for (let parent = parentOf(target); parent; parent = parentOf(parent)) writeBound(table.get(parent), parent);
    bound.slots.forEach(writeBinding);
  }

  function free(target: Target, slot: number): void {
    const slots = table.get(target)?.slots;
    if (slot >= 0) (slots?.get(LIST) as ListBinding | undefined)?.refuse(slot);
    const binding = slots?.get(slot);
    slots?.delete(slot);
    if (!slots?.size) table.delete(target);
    binding?.write.release?.();
  }

  function freeSome(target: Target, picks: (binding: Binding<Data>, slot: number) => boolean): void {
    for (const [slot, binding] of table.get(target)?.slots ?? []) if (picks(binding, slot)) free(target, slot);
  }

  function add(target: Target, slot: number, binding: Binding<Data>): void {
    free(target, slot);
    const slots = table.get(target)?.slots ?? new Map();
    // An object goes before its instances, as it carries them.
    const ordered = slot === WHOLE ? new Map([[slot, binding], ...slots]) : slots.set(slot, binding);
    table.set(target, { slots: ordered, frame });
  }

  function unbind(target: Target, instance?: number): void {
    if (instance === undefined) freeSome(target, () => true);
    else free(target, instance);
  }

  return {
    bind(id: EntityId, target: Target, write: PoseWriter<Data>, instance = WHOLE): void {
      demand(typeof id === 'string' || isNumber(id), 'the id to bind', 'a string or a number', id);
      add(target, instance, { id: String(id), write });
    },
    add,
    freeSome,
    unbind,
    remove(id: EntityId): void {
      const key = String(id);
      const follows = (binding: Binding<Data>): boolean => binding.id === key;
      for (const target of table.keys()) freeSome(target, follows);
    },
    clear(): void {
      for (const target of table.keys()) unbind(target);
    },
    writeAll(): void {
      frame++;
      table.forEach(writeBound);
    },
  };
}

/** Has `write` called on each update. It replaces what the object's instances had. */
export function bindList<Target>(table: BindingTable<Target, unknown>, target: Target, write: ListWriter): void {
  table.freeSome(target, (_, slot) => slot >= 0);
  table.add(target, LIST, {
    write,
    refuse: (instance: number): void =>
      demand(false, 'the option "instance"', 'left out after bindInstances', instance),
  });
}
