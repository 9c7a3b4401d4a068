type Input = { steer: number; throttle: number; weapon: number; boost: boolean };
interface GameEvents {
  you: [answer: { tick: number; state: unknown; ack: number }];
  inputs: [packet: Uint8Array];
  ping: [sentAt: number];
}
declare const codec: import('@ghostline/core').InputCodec<Input>;
declare const buffer: import('@ghostline/core').InputBuffer<Input>;
declare const player: import('@ghostline/core').LocalPlayer<unknown, Input>;
declare const car: unknown;
declare const serverTick: number;
declare const startedAt: number;
declare function drive(car: unknown, input: Input): void;
declare function readInput(): Input;
