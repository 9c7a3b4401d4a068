import { createInputCodec, type InputCodec, type TickInput } from '@ghostline/core';
import type { Controls } from '../sim/controls.js';

/** The client sends a `packet`. Clients of release 0.1.0 send `inputs` as text, from the tick `from`. */
export type InputsMessage = { type: 'inputs'; packet: string } | { type: 'inputs'; from: number; inputs: string };

const LOCK = 31;
const PEDAL = 7;
const pedal = { min: 0, max: 1, steps: PEDAL };
const codec = createInputCodec({ steer: { min: -1, max: 1, steps: 2 * LOCK }, throttle: pedal, brake: pedal });

/** As text, each input is two of these: one for 63 steering positions, and one for 8 × 8 pedal positions. */
const DIGITS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_';
export const INPUTS_PATTERN = /^(?:[0-9A-Za-z-][\w-])+$/;

function readText(from: number, text: string): TickInput<Controls>[] {
  return Array.from({ length: text.length / 2 }, (_, i) => {
    const steer = (DIGITS.indexOf(text[2 * i]) - LOCK) / LOCK;
    const pedals = DIGITS.indexOf(text[2 * i + 1]);
    return { tick: from + i, input: { steer, throttle: (pedals >> 3) / PEDAL, brake: (pedals & 7) / PEDAL } };
  });
}

/** Core's input packets, in base 64 because the race's messages are JSON. It decodes messages that passed the schema. */
export const CONTROLS_CODEC: InputCodec<Controls, InputsMessage> = {
  neutral: codec.neutral,
  quantize: codec.quantize,
  encode: (inputs) => ({ type: 'inputs', packet: btoa(String.fromCharCode(...codec.encode(inputs))) }),
  decode(packet: unknown): TickInput<Controls>[] | undefined {
    const message = packet as InputsMessage;
    if ('from' in message) return readText(message.from, message.inputs);
    return codec.decode(Uint8Array.from(atob(message.packet), (character) => character.charCodeAt(0)));
  },
};
