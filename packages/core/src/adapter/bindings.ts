import { A_BOOLEAN, checkOptions, demand, isNumber, type Rule } from '../check.js';
import type { EntityId, Pose } from '../remotes/types.js';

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

interface Binding<Data> {
  id: string;
  write: PoseWriter<Data>;
}

/** What is bound of one object: itself, and its instances, either one by one or as a list. */
interface Bound<Target, Data> {
  target: Target;
  whole: Binding<Data> | undefined;
  instances: Map<number, Binding<Data>>;
  list: ListWriter | undefined;
  writtenInFrame: number;
}

/** Which object follows which entity. */
export interface Bindings<Target, Data = unknown> {
  /** Has `write` called with the entity's pose on each update. It replaces what the object, or that instance, had. */
  bind(id: EntityId, target: Target, write: PoseWriter<Data>, instance?: number): void;
  /** Frees one instance or, with none given, the object and all its instances. */
  unbind(target: Target, instance?: number): void;
}

export interface BindingTable<Target, Data> extends Bindings<Target, Data> {
  /** Has `write` called on each update. It replaces what the object's instances had. */
  bindList(target: Target, write: ListWriter): void;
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
  const table = new Map<Target, Bound<Target, Data>>();
  let frame = 0;

  function writeBinding({ id, write }: Binding<Data>): void {
    const pose = poseOf(id);
    if (pose) write(pose);
  }

  function writeBound(bound: Bound<Target, Data>): void {
    if (bound.writtenInFrame === frame) return;
    bound.writtenInFrame = frame;
    // Ancestors first: a world pose is made local through them, so moving one afterwards would carry the child off.
    for (let parent = parentOf(bound.target); parent; parent = parentOf(parent)) {
      const above = table.get(parent);
      if (above) writeBound(above);
    }
    if (bound.whole) writeBinding(bound.whole);
    if (bound.list) bound.list();
    else bound.instances.forEach(writeBinding);
  }

  function boundOf(target: Target, instance?: number): Bound<Target, Data> {
    const bound = table.get(target);
    demand(!bound?.list || instance === undefined, 'the option "instance"', 'left out after bindInstances', instance);
    return bound ?? { target, whole: undefined, instances: new Map(), list: undefined, writtenInFrame: frame };
  }

  function freeOne(bound: Bound<Target, Data>, instance?: number): void {
    const binding = instance === undefined ? bound.whole : bound.instances.get(instance);
    if (instance === undefined) bound.whole = undefined;
    else bound.instances.delete(instance);
    if (!bound.whole && !bound.list && bound.instances.size === 0) table.delete(bound.target);
    binding?.write.release?.();
  }

  function freeInstances(bound: Bound<Target, Data>): void {
    bound.list?.release?.();
    bound.list = undefined;
    for (const instance of bound.instances.keys()) freeOne(bound, instance);
  }

  function freeAll(bound: Bound<Target, Data>): void {
    freeInstances(bound);
    freeOne(bound);
  }

  return {
    bind(id: EntityId, target: Target, write: PoseWriter<Data>, instance?: number): void {
      demand(typeof id === 'string' || isNumber(id), 'the id to bind', 'a string or a number', id);
      const bound = boundOf(target, instance);
      freeOne(bound, instance);
      table.set(target, bound);
      const binding = { id: String(id), write };
      if (instance === undefined) bound.whole = binding;
      else bound.instances.set(instance, binding);
    },
    bindList(target: Target, write: ListWriter): void {
      const bound = boundOf(target);
      freeInstances(bound);
      table.set(target, bound);
      bound.list = write;
    },
    unbind(target: Target, instance?: number): void {
      const bound = boundOf(target, instance);
      if (instance === undefined) freeAll(bound);
      else freeOne(bound, instance);
    },
    remove(id: EntityId): void {
      const key = String(id);
      for (const bound of table.values()) {
        if (bound.whole?.id === key) freeOne(bound);
        for (const [instance, binding] of bound.instances) if (binding.id === key) freeOne(bound, instance);
      }
    },
    clear(): void {
      table.forEach(freeAll);
    },
    writeAll(): void {
      frame++;
      table.forEach(writeBound);
    },
  };
}
