import { createGhosts, type Ghosts, type GhostsOptions } from '@ghostline/three';
import { useFrame } from '@react-three/fiber';
import { type ReactElement, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import type { Group } from 'three';

/** Makes the remote entities of one Canvas, from the first render's options, and moves them in every frame. */
export function useGhosts(options?: GhostsOptions): Ghosts {
  const [ghosts] = useState(() => createGhosts(options));
  // A negative priority runs before your other callbacks. A positive one would turn rendering off.
  useFrame(() => ghosts.update(), -1);
  return ghosts;
}

/** A group that follows one remote entity. React does not render again when it moves. */
export function Ghost({ ghosts, id, children }: { ghosts: Ghosts; id: string; children: ReactNode }): ReactElement {
  const ref = useRef<Group>(null);
  useLayoutEffect(() => {
    const group = ref.current as Group;
    ghosts.bind(id, group);
    return () => ghosts.unbind(group);
  }, [ghosts, id]);
  return (
    <group ref={ref} name={id}>
      {children}
    </group>
  );
}
