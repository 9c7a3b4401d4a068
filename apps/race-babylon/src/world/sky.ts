import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { cone, type Part } from '@ghostline/race-kit/art';
import { createMatte, createModel, createUnlit } from '../meshes.js';

export const HAZE = Color3.FromHexString('#ffd9ae');
export const SKY_RADIUS = 900;

/** An evening sky, in even steps from the horizon up. */
const SKY = [HAZE.toHexString(), '#f7c3a6', '#c9b3c4', '#94a3d2', '#6c8fd0', '#527dc6', '#4672bd'];
const SKY_HEIGHT = 420;

/** A value from 0 to 1 that is well spread over successive `i`. */
const scatter = (i: number): number => (i * i * 0.618034) % 1;

function hills(count: number, distance: number, tallest: number, colour: string): Part[] {
  return Array.from({ length: count }, (_, i) => {
    const bearing = ((i + 0.7 * scatter(i + count)) / count) * 2 * Math.PI;
    const height = tallest * (0.45 + 0.55 * scatter(i));
    const [x, z] = [distance * Math.sin(bearing), distance * Math.cos(bearing)];
    return cone(110 + 80 * scatter(i + 7), height, 5 + (i % 3), [x, height / 2 - 9, z], colour);
  });
}

function createClouds(scene: Scene): Mesh {
  // Built tall and then squashed, which leaves them long and flat.
  const puffs = Array.from({ length: 42 }, (_, i): Part => {
    const [cloud, puff] = [Math.floor(i / 3), (i % 3) - 1];
    const bearing = cloud * 2.4 + puff * 0.055;
    const [x, z] = [780 * Math.sin(bearing), 780 * Math.cos(bearing)];
    const radius = (34 + 22 * scatter(cloud + 3)) * (puff ? 0.75 : 1);
    return { shape: 'ball', radius, faces: 20, at: [x, 520 + 560 * scatter(cloud), z], colour: '#fff0e4' };
  });
  const vapour = createMatte('clouds', scene);
  vapour.diffuseColor = new Color3(0.3, 0.35, 0.35);
  vapour.emissiveColor = new Color3(0.8, 0.68, 0.68);
  const clouds = createModel('clouds', puffs, vapour);
  clouds.scaling.y = 0.28;
  return clouds;
}

/** The sky, clouds and far hills, which keep their distance from the camera. The clear colour closes it overhead. */
export function createSky(scene: Scene): void {
  const steps = SKY.length - 1;
  const shape = { diameter: 2 * SKY_RADIUS, height: SKY_HEIGHT, subdivisions: steps, cap: Mesh.NO_CAP };
  const wall = CreateCylinder('sky', { ...shape, sideOrientation: Mesh.BACKSIDE }, scene);
  const heights = [...(wall.getVerticesData('position') ?? [])].filter((_, i) => i % 3 === 1);
  const colourAt = (y: number): number[] => [
    ...Color3.FromHexString(SKY[Math.round((y / SKY_HEIGHT + 0.5) * steps)]).asArray(),
    1,
  ];
  wall.setVerticesData('color', heights.flatMap(colourAt));
  wall.position.y = SKY_HEIGHT / 2 - 10;
  wall.material = createUnlit('sky', scene);
  scene.clearColor = Color3.FromHexString(SKY[steps]).toColor4();

  const distant = createMatte('hills', scene);
  distant.diffuseColor = new Color3(0.45, 0.45, 0.45);
  distant.emissiveColor = new Color3(0.55, 0.55, 0.55);
  const land = createModel('hills', [...hills(24, 700, 125, '#b9a3c0'), ...hills(28, 640, 58, '#9aa585')], distant);
  for (const mesh of [wall, land, createClouds(scene)]) {
    mesh.infiniteDistance = true;
    mesh.applyFog = false;
  }
}
