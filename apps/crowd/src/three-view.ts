import { bindInstances, createGhosts } from '@ghostline/three';
import {
  BufferGeometry,
  DoubleSide,
  DynamicDrawUsage,
  Float32BufferAttribute,
  InstancedBufferAttribute,
  InstancedMesh,
  LinearSRGBColorSpace,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from 'three';
import { LENS, type Shot } from './camera.js';
import { carShape, roadShape, type Shape } from './shapes.js';
import { MOST_CARS } from './track.js';
import { pixelRatio, type Stage, type View } from './view.js';

const geometryOf = ({ positions, colors }: Shape): BufferGeometry =>
  new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('color', new Float32BufferAttribute(colors, 4));

const unlit = (): MeshBasicMaterial => new MeshBasicMaterial({ vertexColors: true, side: DoubleSide });

export function createView({ canvas, clock, ids, colors, beforeUpdate, afterUpdate }: Stage): View {
  const renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
  // The colours are given as they are to be shown.
  renderer.outputColorSpace = LinearSRGBColorSpace;
  const camera = new PerspectiveCamera(MathUtils.radToDeg(LENS.fov), 1, LENS.near, LENS.far);
  const cars = new InstancedMesh(geometryOf(carShape()), unlit(), MOST_CARS);
  const paint = new InstancedBufferAttribute(colors, 4).setUsage(DynamicDrawUsage);
  cars.instanceColor = paint;
  cars.instanceMatrix.setUsage(DynamicDrawUsage);
  const scene = new Scene().add(new Mesh(geometryOf(roadShape()), unlit()), cars);

  const ghosts = createGhosts({ clock });
  bindInstances(ghosts, ids, cars);

  return {
    ghosts,
    resize(width: number, height: number): void {
      renderer.setDrawingBufferSize(width, height, pixelRatio());
      camera.aspect = width / height;
      camera.updateProjectionMatrix();
    },
    draw({ eye, target }: Shot): void {
      cars.count = ids.length;
      paint.needsUpdate = true;
      camera.position.copy(eye);
      camera.lookAt(target.x, target.y, target.z);
      beforeUpdate();
      ghosts.update();
      afterUpdate();
      renderer.render(scene, camera);
    },
  };
}
