import type { LineSource, MountedLines } from '@ghostline/core/adapter';
import { checkOptions, demand } from '@ghostline/core/internal/check';
import { A_BOOLEAN, isObject, type Rule } from '@ghostline/core/internal/inspection';
import { createLink } from '@ghostline/core/internal/link';
import type { Conditions } from './probe/index.js';

/** What an engine's `GhostsHelper` does for the inspector. */
export interface EngineHelper {
  /** Draws the lines in the game's scene. */
  mount(ghosts: never, lines: LineSource, scene: never): MountedLines;
}

/** The options of `inspect`. */
export interface InspectorOptions {
  /** The class `GhostsHelper` of your engine's package, to draw in the scene with. Default: none, so nothing is drawn there. */
  helper?: EngineHelper;
  /** The scene to draw in. Only Three.js needs it, as other engines' ghosts know theirs. */
  scene?: object;
  /** The bad network to start with. The panel changes it. Default: a perfect one. */
  link?: {
    /** The one-way delay to add, in ms. Default: 0. */
    latency?: number;
    /** Each delay is `latency` plus or minus up to this many ms. Default: 0. */
    jitter?: number;
    /** The share of snapshots lost, from 0 to 1. Default: 0. */
    loss?: number;
    /** With `'tcp'`, as under a WebSocket, a lost snapshot is sent again and holds up those behind it. Default: `'udp'`. */
    transport?: 'udp' | 'tcp';
  };
  /** Whether the panel starts open. Default: true, unless the window is as small as a phone's. */
  open?: boolean;
  /** Where the panel goes, such as the element that goes full screen. Default: the page's body. */
  parent?: Element;
}

/** An inspector that is on a game. */
export interface Inspector {
  /** Takes it off the page and the scene, and hands over at once the snapshots that it was holding. */
  dispose(): void;
}

const RULES: Record<keyof InspectorOptions, Rule> = {
  helper: [
    (value) => typeof (value as EngineHelper | null)?.mount === 'function',
    "the class GhostsHelper of your engine's package",
  ],
  scene: [isObject, 'a scene'],
  link: [isObject, 'an object, such as { latency: 100 }'],
  open: A_BOOLEAN,
  parent: [(value) => isObject(value) && typeof value.append === 'function', 'an element'],
};

/** The link itself checks their values. */
const ANY: Rule = [() => true, ''];
const LINK_RULES = { latency: ANY, jitter: ANY, loss: ANY, transport: ANY };

/** Throws on a bad option. Returns the network to start with. */
export function readOptions(options: InspectorOptions): Conditions {
  checkOptions('inspect', options, RULES);
  demand(!options.scene || !!options.helper, 'the option "helper" of inspect', 'given with "scene"', options.helper);
  checkOptions('the link of inspect', options.link ?? {}, LINK_RULES);
  const { latency, jitter, loss, burstLength, transport } = createLink(options.link).settings;
  return { latency, jitter, loss, burstLength, transport };
}
