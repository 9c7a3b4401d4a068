import * as core from '@ghostline/core';
import { type BotKind, getTrack, type TrackId } from '@ghostline/race-kit';
import type { GhostPlan } from './ghost.js';
import type { Network } from './network.js';
import { NETWORK_RANGES } from './ranges.js';

/** A name for people, the code that makes it, and what that code makes. */
type Choice<Made> = readonly [name: string, code: string, made: Made];

export const PREDICTORS = {
  'route-memory': ['Ghostline', 'routeMemory()', core.routeMemory()],
  razor: ['Razor', 'razor()', core.razor()],
  'straight-line': ['Straight line', 'straightLine()', core.straightLine()],
  'dis-4': ['DIS 4, parabolas', 'deadReckoning({ algorithm: 4 })', core.deadReckoning({ algorithm: 4 })],
  'dis-7': ['DIS 7, arcs', 'deadReckoning({ algorithm: 7 })', core.deadReckoning({ algorithm: 7 })],
  interpolation: ['Interpolation', 'interpolation()', core.interpolation()],
  none: ['Last snapshot', 'false', false],
} satisfies Record<string, Choice<core.Predictor | false>>;

export const CONVERGENCES = {
  default: ['Its default', '', undefined],
  spring: ['Spring', 'spring()', core.spring()],
  exponential: ['Exponential', 'exponential()', core.exponential()],
  linear: ['Linear', 'linear()', core.linear()],
  'cubic-spline': ['Cubic spline', 'cubicSpline()', core.cubicSpline()],
  'velocity-blending': ['Velocity blending', 'velocityBlending()', core.velocityBlending()],
  sigmoid: ['Sigmoid, 500 ms', 'sigmoid({ duration: 500 })', core.sigmoid({ duration: 500 })],
  none: ['None', 'false', false],
} satisfies Record<string, Choice<core.Convergence | false | undefined>>;

export interface GhostChoice {
  predictor: keyof typeof PREDICTORS;
  convergence: keyof typeof CONVERGENCES;
}

export interface Settings extends Network {
  track: TrackId;
  driver: BotKind | 'you';
  course: 'known' | 'unknown';
  ghosts: GhostChoice[];
}

export const MOST_GHOSTS = 4;

export const MENUS: { [Key in 'track' | 'driver' | 'course' | 'transport']: Record<Settings[Key], string> } = {
  track: { kart: 'Kart Yard', orchard: 'Orchard Park', bowtie: 'Bowtie', quarry: 'Quarry' },
  driver: { you: 'You', ace: 'Bot: ace', cruiser: 'Bot: cruiser', charger: 'Bot: charger', rookie: 'Bot: rookie' },
  course: { known: 'Given', unknown: 'Not given' },
  transport: { udp: 'UDP', tcp: 'TCP (WebSocket)' },
};

const DEFAULTS = {
  latency: 1000,
  jitter: 30,
  loss: 2,
  rate: 10,
  transport: 'udp',
  track: 'kart',
  driver: 'ace',
  course: 'known',
} as const;

/** Reads a query string. Whatever is missing or makes no sense takes its default, and numbers are held in range. */
export function readSettings(search: string): Settings {
  const query = new URLSearchParams(search);
  const settings: Settings = { ...DEFAULTS, ghosts: [] };
  for (const [key, { min, max }] of Object.entries(NETWORK_RANGES)) {
    const value = Number.parseFloat(query.get(key) ?? '');
    if (Number.isFinite(value)) Object.assign(settings, { [key]: Math.min(Math.max(Math.round(value), min), max) });
  }
  for (const [key, choices] of Object.entries(MENUS)) {
    const value = query.get(key) ?? '';
    if (Object.hasOwn(choices, value)) Object.assign(settings, { [key]: value });
  }
  const readGhosts = (words: string[]): GhostChoice[] =>
    words.flatMap((word) => {
      const [predictor, convergence = 'default'] = word.split('.');
      const isKnown = Object.hasOwn(PREDICTORS, predictor) && Object.hasOwn(CONVERGENCES, convergence);
      return isKnown ? [{ predictor, convergence } as GhostChoice] : [];
    });
  const ghosts = readGhosts(query.getAll('ghost')).slice(0, MOST_GHOSTS);
  settings.ghosts = ghosts.length > 0 ? ghosts : readGhosts(['route-memory', 'straight-line', 'interpolation']);
  return settings;
}

/** Every setting is written, so that a link keeps its meaning if a default changes. */
export function writeSettings({ ghosts, ...others }: Settings): string {
  return `?${new URLSearchParams([
    ...Object.entries(others).map(([key, value]) => [key, String(value)]),
    ...ghosts.map(({ predictor, convergence }) => ['ghost', `${predictor}.${convergence}`]),
  ])}`;
}

export function planOf({ predictor, convergence }: GhostChoice, { track, course }: Settings): GhostPlan {
  const [name, , made] = PREDICTORS[predictor];
  return {
    label: convergence === 'default' ? name : `${name} + ${CONVERGENCES[convergence][0]}`,
    remotes: {
      predictor: made,
      convergence: CONVERGENCES[convergence][2],
      course: course === 'known' && getTrack(track).course,
    },
  };
}

/** The page's ghosts share the car's clock. A game may not, so its options state the latency. */
export function codeOf({ predictor, convergence }: GhostChoice, { course, latency }: Settings): string {
  const options = [
    course === 'known' && 'course',
    `predictor: ${PREDICTORS[predictor][1]}`,
    convergence !== 'default' && `convergence: ${CONVERGENCES[convergence][1]}`,
    `latency: ${latency}`,
  ];
  return `{ ${options.filter(Boolean).join(', ')} }`;
}
