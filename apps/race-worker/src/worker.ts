import { CLOSE, createRoom, type Peer, type Room, readJoinRequest, TICK_MS } from '@ghostline/race-kit/room';
import type { Connect, Frame } from './messages.js';

let room: Room | undefined;

addEventListener('message', ({ data, ports: [port] }: MessageEvent<Connect>) => {
  const post = (frame: Frame): void => port.postMessage(frame);
  const peer: Peer = { send: post, close: (code, reason) => post({ code, reason }) };
  const { value: request, problem } = readJoinRequest(new URLSearchParams(data.query));
  if (!request) {
    peer.close(CLOSE.refused, problem);
    return;
  }
  room ??= createRoom(request.settings, () => performance.now());
  const events = room.join(peer, request);
  port.onmessage = ({ data: frame }: MessageEvent<Frame>): void => {
    if (typeof frame === 'string') events?.message(frame);
    else events?.closed(frame.code);
  };
});

setInterval(() => room?.advance(), TICK_MS);
