type Input = { steer: number; fire: boolean };
type WorldOptions = import('@ghostline/core').PredictedWorldOptions<Input>;
interface GameEvents {
  world: [state: WorldOptions['state'], ack: number];
}
declare const options: WorldOptions;
declare const firstState: WorldOptions['state'];
declare const save: WorldOptions['save'];
declare const restore: WorldOptions['restore'];
declare const step: WorldOptions['step'];
declare const codec: import('@ghostline/core').InputCodec<Input>;
declare const loop: import('@ghostline/core').TickLoop<Input>;
declare const world: import('@ghostline/core').PredictedWorld<Input>;
declare const createPredictedWorld: typeof import('@ghostline/core').createPredictedWorld;
declare const ballMesh: import('three').Mesh;
declare const hasUnreadPress: boolean;
declare let drawTime: number;
declare function readInput(): Input;
declare function playSound(key: string): void;
declare function stopSound(key: string): void;
