import { dressTrack, getTrack, type Point } from '@ghostline/race-kit';
import { TRACK } from './state.js';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const pen = canvas.getContext('2d') as CanvasRenderingContext2D;

const track = getTrack(TRACK);
const road = new Path2D(`M ${track.stations.map(({ x, z }) => `${x} ${z}`).join(' ')} Z`);
const { min, max } = dressTrack(track).bounds;
const scale = 0.92 * Math.min(canvas.width / (max.x - min.x), canvas.height / (max.z - min.z));
const view = new DOMMatrix()
  .translate(canvas.width / 2, canvas.height / 2)
  .scale(scale)
  .translate(-(min.x + max.x) / 2, -(min.z + max.z) / 2);

export function drawTrack(): void {
  pen.resetTransform();
  pen.fillStyle = '#2f5233';
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(view);
  pen.strokeStyle = '#22262c';
  pen.lineWidth = track.width;
  pen.stroke(road);
}

/** A heading of 0 faces +z, which is down the screen. */
export function drawCar({ x, z }: Point, heading: number, colour: string): void {
  pen.setTransform(view);
  pen.translate(x, z);
  pen.rotate(-heading);
  pen.fillStyle = colour;
  pen.fillRect(-1.5, -3, 3, 6);
}
