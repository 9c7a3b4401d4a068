import type { EntityOptions, Predictor, Vec3 } from '@ghostline/core';
import type { RaceClient } from '../client/types.js';

/** A place on screen, in CSS pixels from the top left corner of the view. */
export interface ScreenPoint {
  x: number;
  y: number;
  /** From the camera, in metres, if far names should fade. */
  distance?: number;
}

/** Where a point in the race's metres is on screen. Undefined if it is behind the camera. */
export type ToScreen = (position: Readonly<Vec3>) => ScreenPoint | undefined;

export interface HudOptions {
  client: RaceClient;
  /** Whatever draws the remote cars: core's remotes, or an adapter's ghosts. The panel sets its predictor. */
  remotes: { configure(options: EntityOptions): void };
  /** The predictor that the demo gave its remotes, which the panel calls Ghostline. Default: core's. */
  predictor?: Predictor;
  /** With it, the HUD names the cars and their ghosts, and ties each pair with a line. */
  toScreen?: ToScreen;
  /**
   * With it, a menu names the engine, shows the text of the netcode file, and follows the page's `<link>` elements:
   * `rel="alternate"` for each other engine, `rel="help"` for the docs, and `rel="related"` for any other page.
   */
  about?: { engine: string; netcode: string };
  /** Default: the page's body. */
  parent?: HTMLElement;
  /** The settings to start with, such as `?rtt=1000&autopilot=1`. Default: the page's own query. */
  query?: string;
  /** Links at the foot of the network panel. Each opens in a new tab, so that the race goes on. Default: none. */
  links?: readonly { text: string; href: string }[];
}

/** What the player has asked the renderer to draw. */
export interface HudSwitches {
  /** A ghost at each car's `client.ghostPose`. */
  truePositions: boolean;
  debugLines: boolean;
}
