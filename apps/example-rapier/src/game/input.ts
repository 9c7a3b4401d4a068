import { createInputCodec, type InputCodec } from '@ghostline/core';

export interface Input {
  throttle: number;
  /** To the left. */
  steer: number;
  fire: boolean;
}

export const TICK_LENGTH = 1000 / 60;

export const codec: InputCodec<Input> = createInputCodec({
  throttle: { min: -1, max: 1 },
  steer: { min: -1, max: 1 },
  fire: 'boolean',
});
