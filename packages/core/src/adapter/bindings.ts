import { A_BOOLEAN, checkOptions, type Rule } from '../check.js';
import type { EntityId, Pose } from '../remotes/types.js';

/** Puts a pose on an engine's object. */
export interface PoseWriter<Data = unknown> {
  (pose: Pose<Data>): void;
  /** Called once when the binding ends, in whatever way: the place to undo what binding did to the object. */
  release?: () => void;
}

interface Binding<Data> {
  id: string;
  write: PoseWriter<Data>;
}

/** What is bound of one object: itself, some of its instances, or both. */
interface Bound<Target, Data> {
  target: Target;
  whole: Binding<Data> | undefined;
  instances: Map<number, Binding<Data>>;
  writtenInFrame: number;
}

export interface Bindings<Target, Data> {
  /** Has `write` called with the entity's pose on each update. It replaces what the object, or that instance, had. */
  bind(id: EntityId, target: Target, write: PoseWriter<Data>, instance?: number): void;
  /** Frees one instance or, with none given, the object and all its instances. */
  unbind(target: Target, instance?: number): void;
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

/** The table of which object follows which entity. */
export function createBindings<Target, Data>(
  poseOf: (id: string) => Pose<Data> | undefined,
  parentOf: (target: Target) => Target | null | undefined,
): Bindings<Target, Data> {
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
    bound.instances.forEach(writeBinding);
  }

  /** Ends those of an object's bindings that `picks` chooses. */
  function free(bound: Bound<Target, Data>, picks: (binding: Binding<Data>) => boolean): void {
    if (bound.whole && picks(bound.whole)) freeOne(bound, undefined);
    for (const [instance, binding] of bound.instances) if (picks(binding)) freeOne(bound, instance);
  }

  function freeOne(bound: Bound<Target, Data>, instance: number | undefined): void {
    const binding = instance === undefined ? bound.whole : bound.instances.get(instance);
    if (instance === undefined) bound.whole = undefined;
    else bound.instances.delete(instance);
    if (!bound.whole && bound.instances.size === 0) table.delete(bound.target);
    binding?.write.release?.();
  }

  return {
    bind(id: EntityId, target: Target, write: PoseWriter<Data>, instance?: number): void {
      const bound = table.get(target) ?? { target, whole: undefined, instances: new Map(), writtenInFrame: frame };
      freeOne(bound, instance);
      table.set(target, bound);
      const binding = { id: String(id), write };
      if (instance === undefined) bound.whole = binding;
      else bound.instances.set(instance, binding);
    },
    unbind(target: Target, instance?: number): void {
      const bound = table.get(target);
      if (!bound) return;
      if (instance === undefined) free(bound, () => true);
      else freeOne(bound, instance);
    },
    remove(id: EntityId): void {
      const key = String(id);
      for (const bound of table.values()) free(bound, (binding) => binding.id === key);
    },
    clear(): void {
      for (const bound of table.values()) free(bound, () => true);
    },
    writeAll(): void {
      frame++;
      table.forEach(writeBound);
    },
  };
}
