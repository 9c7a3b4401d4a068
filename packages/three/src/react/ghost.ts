import type { EntityId } from '@ghostline/core';
import { demand } from '@ghostline/core/internal/check';
import type { ThreeElements } from '@react-three/fiber';
import { createElement, type ReactElement, type Ref, useImperativeHandle, useLayoutEffect, useRef } from 'react';
import type { Group } from 'three';
import { useFollowers } from './provider.js';

/** The props of `Ghost`: those of a `group`, but for its position and rotation. Put offsets on its children. */
export interface GhostProps
  extends Omit<ThreeElements['group'], 'id' | 'position' | 'rotation' | 'quaternion' | 'ref'> {
  /** The entity to follow. It need not exist yet. */
  id: EntityId;
  /** `false` leaves the rotation alone, as for a name tag. Default: true. */
  rotation?: boolean;
  /** Receives the group. */
  ref?: Ref<Group>;
}

/**
 * A group that follows one remote entity, and is shown from its spawn to its despawn. React does not render when it moves.
 *
 * @example
 * const rival = <Ghost id="ann"><Car /></Ghost>;
 */
export function Ghost({ id, rotation = true, visible = true, ref, ...props }: GhostProps): ReactElement {
  demand(typeof id === 'string' || Number.isFinite(id), 'the prop "id" of Ghost', 'a string or a number', id);
  demand(
    typeof rotation === 'boolean',
    'the prop "rotation" of Ghost',
    'true or false (turn its children instead)',
    rotation,
  );
  const followers = useFollowers('<Ghost>');
  const group = useRef<Group>(null);
  useImperativeHandle(ref, () => group.current as Group, []);
  // A layout effect ends while Suspense hides the group, so the two never both decide whether it is visible.
  useLayoutEffect(
    () => followers.add({ id, object: group.current as Group, rotation, visible }),
    [followers, id, rotation, visible],
  );
  return createElement('group', { ...props, ref: group });
}
