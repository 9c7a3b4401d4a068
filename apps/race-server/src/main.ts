import { readFlags, USAGE } from './flags.js';
import { type ServerOptions, startServer } from './server.js';

function fail(message: string, status: number): never {
  console.error(message);
  process.exit(status);
}

function explain({ code, message, port }: NodeJS.ErrnoException & { port?: number }, { host }: ServerOptions): string {
  if (code === 'EADDRINUSE') return `Port ${port} is in use. Choose another: npm start -- --port 0 takes any free one.`;
  if (code === 'EACCES') return `This user may not listen on port ${port}. Choose one above 1023 with --port.`;
  if (code === 'EADDRNOTAVAIL' || code === 'ENOTFOUND' || code === 'EAI_AGAIN') {
    return `--host must be an address of this computer, but is "${host}".`;
  }
  return `The server could not start: ${message}`;
}

function optionsOrExit(): ServerOptions {
  try {
    const flags = readFlags(process.argv.slice(2));
    if (flags !== 'help') return flags;
  } catch (error) {
    fail(`${(error as Error).message}\n\n${USAGE}`, 2);
  }
  console.log(USAGE);
  process.exit(0);
}

const options = optionsOrExit();
options.onDivergence = ({ room, id, duration, distance }): void =>
  console.log(
    `Divergence: ${id} in "${room}" was ${distance.toFixed(1)} m from its twin after ${Math.round(duration)} ms`,
  );
const server = await startServer(options).catch((error) => fail(explain(error, options), 1));
// npm passes a signal on as well as the terminal, so the same one can come twice.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void server.close());
console.log(`Ghostline is racing at ${server.url} (Ctrl+C stops it)`);
