import type { BaseGhosts } from '@ghostline/core/adapter';
import type { Shot } from './camera.js';

/** What the page gives an engine to draw. */
export interface Stage {
  canvas: HTMLCanvasElement;
  clock(): number;
  /** One for each car. The page changes it in place. */
  ids: readonly number[];
  colors: Float32Array;
  /** To be called just before and just after the ghosts' `update`. */
  beforeUpdate(): void;
  afterUpdate(): void;
}

export interface View {
  ghosts: BaseGhosts;
  /** In CSS pixels. */
  resize(width: number, height: number): void;
  draw(shot: Shot): void;
}

export const pixelRatio = (): number => Math.min(devicePixelRatio, 2);
