import type { Dressing, Track } from '@ghostline/race-kit';
import { paintGround } from '@ghostline/race-kit/art';
import { BufferGeometry, Color, DoubleSide, Float32BufferAttribute, Mesh, MeshBasicMaterial } from 'three';

/** The grass, the road and all their markings, as one mesh. */
export function createGround(track: Track, dressing: Dressing): Mesh {
  const { positions, colours } = paintGround(track, dressing);
  const channels = colours.flatMap((colour) => new Color(colour).toArray());
  const geometry = new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('color', new Float32BufferAttribute(channels, 3));
  // Drawn first and without depth, so that layers in one plane never flicker through each other.
  const ground = new Mesh(geometry, new MeshBasicMaterial({ vertexColors: true, side: DoubleSide, depthTest: false }));
  ground.renderOrder = -1;
  return ground;
}
