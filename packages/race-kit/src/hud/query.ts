import type { LinkConditions } from '../client/types.js';
import {
  type Choice,
  CONVERGENCE_CHOICES,
  type DrawingChoice,
  LINK_CHOICES,
  LINK_SLIDERS,
  PREDICTOR_CHOICES,
} from './network/choices.js';

/** The settings that a URL asks for. What it leaves out stays as it was. */
export interface QuerySettings {
  link: Partial<LinkConditions>;
  predictor: DrawingChoice | undefined;
  convergence: DrawingChoice | undefined;
  autopilot: boolean | undefined;
  battery: boolean | undefined;
  ghosts: boolean | undefined;
  debug: boolean | undefined;
  panel: boolean | undefined;
  advanced: boolean | undefined;
  sound: boolean | undefined;
  /** A sentence for each setting that was ignored. */
  problems: string[];
}

export function readQuery(query: string): QuerySettings {
  const parameters = new URLSearchParams(query);
  const problems: string[] = [];

  function read<Value>(key: string, takes: string, parse: (text: string) => Value | undefined): Value | undefined {
    const text = parameters.get(key);
    if (text === null) return undefined;
    const value = parse(text.trim().toLowerCase());
    if (value === undefined) problems.push(`Ignored ${key}=${text.slice(0, 30)} in the address: it takes ${takes}.`);
    return value;
  }

  const readChoice = <Item extends Choice>(key: string, choices: readonly Item[]): Item | undefined =>
    read(key, choices.map(({ id }) => id).join(', '), (text) => choices.find(({ id }) => id === text));

  const readSwitch = (key: string): boolean | undefined =>
    read(key, '1 or 0', (text) => {
      if (['', '1', 'true', 'on'].includes(text)) return true;
      return ['0', 'false', 'off'].includes(text) ? false : undefined;
    });

  const link: Partial<LinkConditions> = { ...readChoice('link', LINK_CHOICES)?.conditions };
  for (const { condition, key, max, unit, scale } of LINK_SLIDERS) {
    const value = read(key, `a number from 0 to ${max} (${unit})`, (text) =>
      text !== '' && Number(text) >= 0 && Number(text) <= max ? Number(text) : undefined,
    );
    if (value !== undefined) link[condition] = value / scale;
  }
  return {
    link,
    predictor: readChoice('predictor', PREDICTOR_CHOICES),
    convergence: readChoice('convergence', CONVERGENCE_CHOICES),
    autopilot: readSwitch('autopilot'),
    battery: readSwitch('battery'),
    ghosts: readSwitch('ghosts'),
    debug: readSwitch('debug'),
    panel: readSwitch('panel'),
    advanced: readSwitch('advanced'),
    sound: readSwitch('sound'),
    problems,
  };
}
