type Car = { x: number; z: number; heading: number };
type Input = { steer: number; throttle: number };
interface GameEvents {
  you: [answer: { tick: number; state: Car; teleport: boolean }];
}
declare const welcome: { tick: number; state: Car };
declare const mesh: import('three').Mesh;
declare function drive(car: Car, input: Input): Car;
declare function readInput(): Input;
