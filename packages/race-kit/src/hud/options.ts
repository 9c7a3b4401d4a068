import type { EntityOptions } from '@ghostline/core';
import type { RaceClient } from '../client/types.js';

export interface HudOptions {
  client: RaceClient;
  /** Whatever draws the remote cars: core's remotes, or an adapter's ghosts. The panel sets its predictor. */
  remotes: { configure(options: EntityOptions): void };
  /** Default: the page's body. */
  parent?: HTMLElement;
  /** The settings to start with, such as `?rtt=1000&autopilot=1`. Default: the page's own query. */
  query?: string;
  /** Links at the foot of the network panel. Each opens in a new tab, so that the race goes on. Default: none. */
  links?: readonly { text: string; href: string }[];
}

/** What the player has asked the renderer to draw. */
export interface HudSwitches {
  /** A ghost at each car's `client.truePose`. */
  truePositions: boolean;
  debugLines: boolean;
}
