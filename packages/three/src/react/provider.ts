import { demand } from '@ghostline/core/internal/check';
import { useFrame } from '@react-three/fiber';
import { createContext, createElement, type ReactElement, type ReactNode, useContext, useMemo } from 'react';
import type { InterpolatedGhosts } from '../ghosts.js';
import { Followers } from './followers.js';

/** Before the game's own callbacks, which may read poses. A positive priority would turn rendering off. */
const UPDATE_PRIORITY = -1;

const FollowersContext = /* @__PURE__ */ createContext<Followers | undefined>(undefined);

/** The props of `GhostsProvider`. */
export interface GhostsProviderProps {
  /** From `createGhosts` or `createInterpolatedGhosts`. Make them once: outside React, or in `useState`. */
  ghosts: InterpolatedGhosts;
  /** The part of the scene that uses them. */
  children?: ReactNode;
}

/**
 * Updates the ghosts in each frame, and offers them to the `Ghost`s and hooks below it. It goes inside the `Canvas`.
 * Unmounting it forgets nothing.
 *
 * @example
 * const ghosts = createGhosts({ latency: 50 });
 * const game = <Canvas><GhostsProvider ghosts={ghosts}><Rivals /></GhostsProvider></Canvas>;
 */
export function GhostsProvider({ ghosts, children }: GhostsProviderProps): ReactElement {
  demand(typeof ghosts?.bind === 'function', 'the prop "ghosts" of GhostsProvider', 'from createGhosts()', ghosts);
  const followers = useMemo(() => new Followers(ghosts), [ghosts]);
  useFrame(() => followers.update(), UPDATE_PRIORITY);
  return createElement(FollowersContext.Provider, { value: followers }, children);
}

export function useFollowers(user: string): Followers {
  const followers = useContext(FollowersContext);
  if (!followers) throw new Error(`Ghostline: ${user} needs a <GhostsProvider> above it, inside the <Canvas>`);
  return followers;
}
