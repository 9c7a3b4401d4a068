import { SUN } from '@ghostline/race-kit/art';
import {
  BackSide,
  type BufferGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
} from 'three';
import { merge, paint } from '../shapes.js';

export const HAZE = new Color('#cfe6ee');
export const ZENITH = new Color('#3f8fe0');
export const SKY_RADIUS = 900;

/** Colours each vertex from its height, and from how far its face is turned to the sun. */
function shade(shape: BufferGeometry, colourAt: (height: number, sunlight: number) => Color): BufferGeometry {
  const geometry = paint(shape, 'white');
  const { position, normal, color } = geometry.attributes;
  for (let i = 0; i < color.count; i++) {
    const sunlight = normal.getX(i) * SUN.x + normal.getY(i) * SUN.y + normal.getZ(i) * SUN.z;
    const { r, g, b } = colourAt(position.getY(i), Math.max(0, sunlight));
    color.setXYZ(i, r, g, b);
  }
  return geometry;
}

const scatter = (low: number, high: number): number => MathUtils.lerp(low, high, MathUtils.seededRandom());

function hills(count: number, distance: number, tallest: number, colour: string): BufferGeometry[] {
  return Array.from({ length: count }, (_, i) => {
    const height = scatter(0.45, 1) * tallest;
    const cone = new ConeGeometry(scatter(110, 190), height, 6, 1, true).rotateY(scatter(0, 6));
    cone.translate(0, height / 2 - 6, distance).rotateY(((i + scatter(0, 0.7)) / count) * 2 * Math.PI);
    return shade(cone, (y, sunlight) =>
      new Color(colour).multiplyScalar(0.75 + 0.45 * sunlight).lerp(HAZE, 0.5 - (0.35 * y) / tallest),
    );
  });
}

function cloud(): BufferGeometry[] {
  const [bearing, altitude, size] = [scatter(0, 2 * Math.PI), scatter(130, 300), scatter(18, 34)];
  return [-1.3, 0, 1.2].map((along) => {
    const puff = new IcosahedronGeometry(along ? size * scatter(0.6, 0.8) : size, 1).scale(1.5, 0.5, 1);
    puff.translate(along * size, altitude - Math.abs(along) * 3, 780).rotateY(bearing);
    return shade(puff, (y) =>
      new Color('#d5e5f5').lerp(new Color('white'), MathUtils.smoothstep(y - altitude, -12, 4)),
    );
  });
}

/** The sky, clouds and far hills. Keep it centred on the camera. The scene's background closes it overhead. */
export function createSky(): Mesh {
  MathUtils.seededRandom(11);
  const top = 420;
  const wall = new CylinderGeometry(SKY_RADIUS, SKY_RADIUS, top + 20, 24, 8, true).translate(0, top / 2 - 10, 0);
  const gradient = shade(wall, (y) => HAZE.clone().lerp(ZENITH, Math.max(0, y / top) ** 0.55));
  const land = merge([
    ...hills(24, 700, 125, '#5b86b8'),
    ...hills(28, 640, 58, '#3f8560'),
    ...Array.from({ length: 16 }, cloud).flat(),
  ]);
  const sky = new Mesh(gradient, new MeshBasicMaterial({ vertexColors: true, fog: false, side: BackSide }));
  return sky.add(new Mesh(land, new MeshBasicMaterial({ vertexColors: true, fog: false })));
}
