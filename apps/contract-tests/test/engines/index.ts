import { expect } from 'vitest';
import { babylon } from './babylon.js';
import type { Engine, Flat } from './engine.js';
import { phasers } from './phaser.js';
import { three } from './three.js';

export const ENGINES: Engine[] = [three, babylon, ...phasers];

export const PLACE: Flat = [101, 40, 1];
export const STILL = { time: 0, position: { x: 101, y: 40 }, rotation: 1 };

/** Babylon's matrices are single precision. */
export const near = (values: number[]) => values.map((value) => expect.closeTo(value, 3));

/** A scene with one object, and ghosts on a clock that each `frame` advances by 20 ms. */
export async function setUp(engine: Engine, options = {}) {
  const stage = await engine.createStage();
  const time = { now: 0 };
  const ghosts = stage.createGhosts({ clock: () => time.now, ...options });
  function frame() {
    time.now += 20;
    stage.frame();
  }
  return { ...stage, ghosts, time, frame, object: stage.add() };
}
