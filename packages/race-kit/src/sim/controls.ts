/** What a driver does. */
export interface Controls {
  /** From −1 (left) to 1 (right). The car eases its wheels towards it, so a key can give ±1 at once. */
  steer: number;
  /** From 0 to 1. */
  throttle: number;
  /** From 0 to 1. Held at rest, it reverses. */
  brake: number;
}

/** Hands and feet off: the car coasts. */
export const IDLE: Readonly<Controls> = Object.freeze({ steer: 0, throttle: 0, brake: 0 });
