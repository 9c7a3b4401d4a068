import { type GameBody, headingOf, type Team } from './bodies.js';
import { codec, type Input } from './input.js';
import { PITCH } from './pitch.js';

export type Bot = (car: GameBody, ball: GameBody) => Input;

const clamp = (value: number, most: number): number => Math.min(Math.max(value, -most), most);

/** A driver for one car, to be asked once a tick. It attacks for a few seconds, and then falls back to its own half. */
export function createBot(team: Team, random: () => number = Math.random): Bot {
  const attack = team === 'blue' ? 1 : -1;
  let input = codec.neutral;
  let [heldFor, stuckFor, phaseLeft] = [0, 0, 0];
  let retreat: { x: number; z: number } | undefined = { x: 0, z: 0 };

  /** Behind the ball as seen from the goal, and nearer to it as the car comes closer. */
  function approach({ position: car }: GameBody, { position, velocity }: GameBody): { x: number; z: number } {
    const distance = Math.hypot(position.x - car.x, position.z - car.z);
    const seconds = Math.min(distance / 20, 0.6);
    const [x, z] = [position.x + velocity.x * seconds, position.z + velocity.z * seconds];
    const toGoal = Math.atan2(attack * (PITCH.halfLength + 2) - x, -z);
    const behind = Math.min(0.45 * distance, 6);
    return {
      x: clamp(x - behind * Math.sin(toGoal), PITCH.halfLength - 1),
      z: clamp(z - behind * Math.cos(toGoal), PITCH.halfWidth - 1),
    };
  }

  return (car, ball) => {
    if (--phaseLeft <= 0) {
      retreat = retreat ? undefined : { x: -attack * (14 + 8 * random()), z: 24 * (random() - 0.5) };
      phaseLeft = (retreat ? 120 : 240) * (1 + random());
    }
    // Like a person, it holds each input for a moment.
    if (--heldFor > 0) return { ...input, fire: false };
    heldFor = 4 + 6 * random();
    const turnTo = ({ x, z }: { x: number; z: number }): number => {
      const angle = Math.atan2(x - car.position.x, z - car.position.z) - headingOf(car.rotation);
      return Math.atan2(Math.sin(angle), Math.cos(angle));
    };
    const turn = turnTo(retreat ?? approach(car, ball));
    stuckFor = Math.hypot(car.velocity.x, car.velocity.z) < 1.5 ? stuckFor + 1 : 0;
    if (stuckFor > 3) {
      [heldFor, stuckFor] = [40, 0];
      input = { throttle: -1, steer: -Math.sign(turn), fire: false };
    } else {
      const fire = !retreat && Math.abs(turnTo(ball.position)) < 0.15 && random() < 0.15;
      input = codec.quantize({ throttle: Math.abs(turn) > 1.2 ? 0.5 : 1, steer: clamp(2 * turn, 1), fire });
    }
    return input;
  };
}
