// Runs before a demo's own script. `socket.ts` stands in for the page's WebSocket, and talks over a port, with the
// messages in `messages.ts`, to the room that `worker.ts` runs.
import { socketsTo } from './socket.js';

const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
Object.assign(globalThis, { WebSocket: socketsTo(worker) });
