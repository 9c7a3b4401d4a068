import { TRACK_IDS, type TrackId } from '../track/layouts.js';
import { isTrackId } from '../track/track.js';
import { LONGEST_NAME } from './limits.js';
import type { Reading } from './messages.js';

/** What the first player in a room chooses. */
export interface RoomSettings {
  /** The first race's. Later races take the tracks in turn. */
  track: TrackId;
  laps: number;
  bots: number;
  /** In seconds. */
  countdown: number;
  /** Of the bots. */
  seed: number;
  /** Whether cars collide. Default: false, and they pass through each other. */
  contact?: boolean;
}

export interface JoinRequest {
  room: string;
  /** Empty for a default one. */
  name: string;
  /** The token of an earlier welcome, to take that car back. */
  resume?: string;
  settings: RoomSettings;
}

const RANGES = { laps: [1, 20], bots: [0, 8], countdown: [1, 60], seed: [0, 2 ** 31 - 1] } as const;

/** The parameters that choose a room, its settings and the player's name. */
export const JOIN_PARAMETERS = ['room', 'name', 'track', 'contact', ...Object.keys(RANGES)];

/** Drops control and direction characters, which could disguise a name or garble a log. */
function cleanName(name: string): string {
  const visible = name.replace(/\s+/g, ' ').replace(/[\p{Cc}\p{Bidi_Control}]/gu, '');
  return [...visible.trim()].slice(0, LONGEST_NAME).join('');
}

/** Reads the query of a socket's URL. Unknown parameters are left alone, as the page may have its own. */
export function readJoinRequest(query: URLSearchParams): Reading<JoinRequest> {
  const room = query.get('room') || 'main';
  if (!/^[\w-]{1,32}$/.test(room)) return { problem: '"room" must be up to 32 letters, digits, "-" or "_".' };
  const track = query.get('track') || TRACK_IDS[0];
  if (!isTrackId(track)) return { problem: `"track" must be one of ${TRACK_IDS.join(', ')}.` };
  const contact = query.get('contact') || '0';
  if (contact !== '0' && contact !== '1') return { problem: '"contact" must be 0 or 1.' };

  const settings: RoomSettings = {
    track,
    laps: 3,
    bots: 4,
    countdown: 5,
    seed: Math.floor(Math.random() * RANGES.seed[1]),
  };
  if (contact === '1') settings.contact = true;
  for (const name of Object.keys(RANGES) as (keyof typeof RANGES)[]) {
    const text = query.get(name);
    if (!text) continue;
    const [low, high] = RANGES[name];
    if (!/^\d+$/.test(text) || Number(text) < low || Number(text) > high) {
      return { problem: `"${name}" must be a whole number from ${low} to ${high}.` };
    }
    settings[name] = Number(text);
  }
  return {
    value: { room, name: cleanName(query.get('name') ?? ''), resume: query.get('resume') ?? undefined, settings },
  };
}
