import { createRemotes, type RemotesOptions, type Vec3 } from '@ghostline/core';
import { createPlayback, readOptions, sendEvery } from './playback.js';
import { checkRun, type Run, type Sample } from './run.js';
import type { Replay, ReplayOptions, ReplaySender } from './types.js';

/** Anything that draws a remote entity: Ghostline, another library, or a game's own code. */
export interface Subject<Message = Sample> {
  /** Takes a message, at the time of the first frame after it arrived. */
  receive(message: Message, now: number): void;
  /** Where the entity is drawn. It is not asked before the first message. */
  frame(now: number): Readonly<Vec3> | undefined;
}

function drawWith(options: RemotesOptions): Subject {
  const remotes = createRemotes(options);
  return {
    receive: (sample: Sample, now: number): void => void remotes.receive('run', sample, now),
    frame(now: number): Readonly<Vec3> | undefined {
      remotes.update(now);
      return remotes.pose('run')?.position;
    },
  };
}

/**
 * Sends a run over a link to a subject, or to `createRemotes` with these options, and notes what each frame draws.
 *
 * @example
 * const [run] = loadRuns('lap.csv');
 * const { frames, packets } = replay(run, { delay: 'auto' }, { link: LINK_PRESETS['3g'], interval: 50 });
 */
export function replay<Message = Sample>(
  run: Run,
  subject: Subject<Message> | RemotesOptions = {},
  options: ReplayOptions<Message> = {},
): Replay {
  const { send: ownSend, ...common } = options;
  const { link, interval, frameRate } = readOptions('replay', common);
  checkRun(run);
  const send = ownSend ?? (sendEvery(interval) as ReplaySender<Message>);
  const receiver = 'frame' in subject ? subject : (drawWith(subject) as Subject<Message>);
  const playback = createPlayback(run, send, link);
  for (let frame = 0; !playback.isOver; frame++) {
    const time = run.samples[0].time + (frame * 1000) / frameRate;
    playback.advance(time, (message) => receiver.receive(message, time));
    if (playback.hasReceived) playback.record(time, receiver.frame(time));
  }
  return playback.replay;
}
