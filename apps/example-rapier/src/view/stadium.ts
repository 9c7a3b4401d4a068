import {
  BoxGeometry,
  CanvasTexture,
  CylinderGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PlaneGeometry,
  SRGBColorSpace,
} from 'three';
import { GOAL, PAD_RADIUS, PADS, PITCH, WALLS } from '../game/index.js';
import { COLOURS } from './colours.js';

const PIXELS_PER_METRE = 16;
const [LENGTH, WIDTH] = [2 * (PITCH.halfLength + GOAL.depth), 2 * PITCH.halfWidth];
const colourAt = (x: number): string => (x < 0 ? COLOURS.blue : COLOURS.orange);

function paintGrass(): CanvasTexture {
  const canvas = document.createElement('canvas');
  [canvas.width, canvas.height] = [LENGTH * PIXELS_PER_METRE, WIDTH * PIXELS_PER_METRE];
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.setTransform(PIXELS_PER_METRE, 0, 0, PIXELS_PER_METRE, canvas.width / 2, canvas.height / 2);
  for (const { from } of WALLS) pen.lineTo(...from);
  pen.clip();
  for (let stripe = 0; stripe < LENGTH / 5; stripe++) {
    pen.fillStyle = stripe % 2 ? '#2f8347' : '#29753f';
    pen.fillRect(5 * stripe - LENGTH / 2, -WIDTH / 2, 5.1, WIDTH);
  }
  [pen.strokeStyle, pen.lineWidth] = ['#d8f0de', 0.22];
  pen.beginPath();
  pen.arc(0, 0, 6, 0, 2 * Math.PI);
  pen.rect(0, -WIDTH, LENGTH, 2 * WIDTH);
  for (const side of [-1, 1]) pen.rect(side * PITCH.halfLength, -10, -side * 8, 20);
  pen.stroke();
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 4 });
}

/** All that never moves: the grass, the walls, the goals and the pads. */
export function createStadium(): Group {
  const turf = new MeshLambertMaterial({ map: paintGrass(), alphaTest: 0.5 });
  const grass = new Mesh(new PlaneGeometry(LENGTH, WIDTH).rotateX(-Math.PI / 2), turf);
  grass.receiveShadow = true;
  const stadium = new Group().add(grass);
  function addBox(size: [number, number, number], [x, y, z]: number[], color: string, opacity = 1): Mesh {
    const material = new MeshBasicMaterial({ color, opacity, transparent: opacity < 1, depthWrite: opacity === 1 });
    const box = new Mesh(new BoxGeometry(...size), material);
    box.position.set(x, y, z);
    stadium.add(box);
    return box;
  }

  for (const { from, to } of WALLS) {
    const [x, z] = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
    const [length, angle] = [
      Math.hypot(to[0] - from[0], to[1] - from[1]),
      Math.atan2(to[0] - from[0], to[1] - from[1]),
    ];
    const isNet = Math.abs(x) > PITCH.halfLength;
    const [colour, height] = [x === 0 ? '#9fb4d0' : colourAt(x), isNet ? GOAL.height : 2];
    addBox([0.05, height, length], [x, height / 2, z], colour, isNet ? 0.3 : 0.18).rotateY(angle);
    addBox([0.12, 0.12, length], [x, height, z], colour).rotateY(angle);
  }
  for (const x of [-PITCH.halfLength, PITCH.halfLength]) {
    addBox([0.35, 0.35, 2 * GOAL.halfWidth + 0.35], [x, GOAL.height, 0], colourAt(x));
    for (const z of [-GOAL.halfWidth, GOAL.halfWidth])
      addBox([0.35, GOAL.height, 0.35], [x, GOAL.height / 2, z], colourAt(x));
  }
  for (const { x, z } of PADS) {
    const pad = new Mesh(
      new CylinderGeometry(PAD_RADIUS - 0.2, PAD_RADIUS, 0.1, 6),
      new MeshBasicMaterial({ color: COLOURS.boost }),
    );
    pad.position.set(x, 0.05, z);
    stadium.add(pad);
  }
  return stadium;
}
