import type { Rule } from '../check.js';
import { demand } from '../check.js';
import { isTrace, type LinkTrace } from './trace.js';

/** How one direction of a link behaves. The defaults make a perfect link. */
export interface LinkSettings {
  /** The one-way delay, in ms: half of a round trip. Default: 0. */
  latency: number;
  /** Each delay is `latency` plus or minus up to this many ms, evenly spread and never under 0. Default: 0. */
  jitter: number;
  /** The share of messages lost, from 0 to 1. Default: 0. */
  loss: number;
  /** The mean number of messages lost in a row. It leaves the share lost as it is. Default: 1, for independent losses. */
  burstLength: number;
  /** The share of messages that arrive twice, from 0 to 1. Default: 0. */
  duplication: number;
  /** The share of messages held back while later ones pass, from 0 to 1. Jitter alone keeps the order. Default: 0. */
  reordering: number;
  /** In bits per second. Messages wait their turn, by the size given to `send`. Default: Infinity. */
  bandwidth: number;
  /**
   * With `'tcp'`, as under a WebSocket, every message arrives once and in order: a lost one is sent again, and holds up
   * all behind it. Default: `'udp'`.
   */
  transport: 'udp' | 'tcp';
  /** The most messages on their way. Too low, and a slow link refuses ordinary traffic. Default: 4096. */
  capacity: number;
  /** A real network to replay. Its delays come on top of the other settings. Default: none. */
  trace: LinkTrace | undefined;
}

/** The options of `createLink`: any of the settings, and a seed. */
export interface LinkOptions extends Partial<LinkSettings> {
  /** The same seed and the same calls give the same deliveries. Give each direction its own. Default: 1. */
  seed?: number;
}

export const DEFAULT_SETTINGS: Readonly<LinkSettings> = Object.freeze({
  latency: 0,
  jitter: 0,
  loss: 0,
  burstLength: 1,
  duplication: 0,
  reordering: 0,
  bandwidth: Number.POSITIVE_INFINITY,
  transport: 'udp',
  capacity: 4096,
  trace: undefined,
});

const between =
  (low: number, high = Number.MAX_SAFE_INTEGER) =>
  (value: unknown): boolean =>
    typeof value === 'number' && value >= low && value <= high;

const A_DELAY: Rule = [between(0), 'a number of ms, 0 or more'];
const A_SHARE: Rule = [between(0, 1), 'a share from 0 to 1 (5% is 0.05)'];

const RULES: Record<keyof LinkSettings, Rule> = {
  latency: A_DELAY,
  jitter: A_DELAY,
  loss: A_SHARE,
  burstLength: [between(1), 'a number of messages, 1 or more'],
  duplication: A_SHARE,
  reordering: A_SHARE,
  bandwidth: [between(1, Number.POSITIVE_INFINITY), 'a number of bits per second, 1 or more, or Infinity'],
  transport: [(value) => value === 'udp' || value === 'tcp', '"udp" or "tcp"'],
  capacity: [(value) => Number.isInteger(value) && between(1)(value), 'a whole number above 0'],
  trace: [(value) => value === undefined || isTrace(value), 'a trace with rising times, as loadTrace gives'],
};

export const demandObject = (value: unknown): void =>
  demand(typeof value === 'object' && value !== null, 'the settings of a link', 'an object', value);

/** `settings` with `changes` made, where `undefined` restores a default. Throws on a bad one. */
export function changeSettings(settings: LinkSettings, changes: Partial<LinkSettings>): Readonly<LinkSettings> {
  demandObject(changes);
  const changed = { ...settings };
  for (const name of Object.keys(changes) as (keyof LinkSettings)[]) {
    if (!Object.hasOwn(RULES, name)) {
      throw new TypeError(`Ghostline: a link has no setting "${name}". It takes ${Object.keys(RULES).join(', ')}`);
    }
    const value = changes[name] === undefined ? DEFAULT_SETTINGS[name] : changes[name];
    const [accepts, takes] = RULES[name];
    demand(accepts(value), `the link setting "${name}"`, takes, value);
    Object.assign(changed, { [name]: value });
  }
  return Object.freeze(changed);
}
