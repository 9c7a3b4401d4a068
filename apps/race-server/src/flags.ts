import { parseArgs } from 'node:util';
import type { ServerOptions } from './options.js';

export const USAGE = `Usage: npm start -- [flags]

  --port N            The port for the pages and the socket; 0 takes any free one. Default: 8080
  --host H            The address to listen on; 0.0.0.0 lets other devices join. Default: 127.0.0.1
  --allow-origin URL  Another origin whose pages may open the socket. May be repeated
  --max-rooms N       The most rooms at once. Default: 32
  --no-twin           No twin drives for players whose inputs are late
  --help              Show this`;

function readWhole(flag: string, text: string | undefined, low: number, high: number): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= low && Number(text) <= high) return Number(text);
  throw new RangeError(`--${flag} must be a whole number from ${low} to ${high}, but is "${text}".`);
}

function readOrigin(text: string): string {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new TypeError(`--allow-origin must be like http://localhost:5173, but is "${text}".`);
}

/** Throws an error that names the bad flag. */
export function readFlags(args: string[]): ServerOptions | 'help' {
  const { values } = parseArgs({
    args,
    options: {
      port: { type: 'string' },
      host: { type: 'string' },
      'allow-origin': { type: 'string', multiple: true },
      'max-rooms': { type: 'string' },
      'no-twin': { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return 'help';
  // Node would take an empty host to mean every address.
  if (values.host?.trim() === '') throw new TypeError('--host must be an address, such as 0.0.0.0, but is empty.');
  return {
    port: readWhole('port', values.port, 0, 65535),
    host: values.host,
    allowOrigins: values['allow-origin']?.map(readOrigin),
    maxRooms: readWhole('max-rooms', values['max-rooms'], 1, 10_000),
    twin: !values['no-twin'],
  };
}
