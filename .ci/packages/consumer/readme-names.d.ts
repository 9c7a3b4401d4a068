// The names that the snippets in the packages' READMEs take for granted.
// biome-ignore lint/suspicious/noExplicitAny: a socket's messages are the game's own.
declare const socket: { on(name: string, listener: (message: any) => void): void };
declare const car: import('three').Mesh & import('@babylonjs/core/Meshes/mesh.js').Mesh;
declare const scene: import('three').Scene & import('@babylonjs/core/scene.js').Scene;
declare const camera: import('three').Camera;
declare const renderer: import('three').WebGLRenderer;
declare const engine: import('@babylonjs/core/Engines/engine.js').Engine;
declare function drawPlayer(id: string, pose: import('@ghostline/core').Pose | undefined): void;
declare function makeCar(colour: string): import('three').Object3D;
declare const query: URLSearchParams;
declare const peer: import('@ghostline/race-kit/room').Peer;
