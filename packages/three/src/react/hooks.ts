import { useFrame } from '@react-three/fiber';
import { useState } from 'react';
import type { Ghosts, InterpolatedGhosts } from '../ghosts.js';
import { useFollowers } from './provider.js';

/**
 * The nearest provider's ghosts. A pose is rewritten in each frame, so read it in `useFrame`, and keep it out of state.
 * Under ghosts from `createInterpolatedGhosts`, give `InterpolatedGhosts` as the `Kind`.
 *
 * @example
 * const ghosts = useGhosts();
 * useFrame(({ camera }) => camera.position.setX(ghosts.pose('ann')?.position.x ?? 0));
 */
export function useGhosts<Data = unknown, Kind extends InterpolatedGhosts<Data> = Ghosts<Data>>(): Kind {
  return useFollowers('useGhosts').ghosts as Kind;
}

/**
 * The id of every entity. The component renders again when one comes or goes, and not when they move.
 *
 * @example
 * const rivals = useGhostIds().map((id) => <Ghost key={id} id={id}><Car /></Ghost>);
 */
export function useGhostIds(): readonly string[] {
  const { ghosts } = useFollowers('useGhostIds');
  const [ids, setIds] = useState(() => ghosts.ids());
  useFrame(() => {
    const latest = ghosts.ids();
    if (latest.length !== ids.length || latest.some((id, index) => id !== ids[index])) setIds(latest);
  });
  return ids;
}
