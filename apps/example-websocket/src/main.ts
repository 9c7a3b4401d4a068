import type { Place } from './messages.js';
import { connect } from './netcode.js';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
const SHIP = new Path2D('M 18 0 L -12 11 L -6 0 L -12 -11 Z');

const { remotes, latest, update } = connect(`ws://${location.host}/game`);

const own = { x: 480, y: 200, angle: 0 };
const target = { x: 480, y: 270 };
canvas.onpointermove = ({ offsetX, offsetY }) => {
  const scale = Math.max(canvas.width / canvas.clientWidth, canvas.height / canvas.clientHeight);
  target.x = canvas.width / 2 + scale * (offsetX - canvas.clientWidth / 2);
  target.y = canvas.height / 2 + scale * (offsetY - canvas.clientHeight / 2);
};

/** The ship never stops: it turns towards the pointer, and circles it. */
function sail(seconds: number): void {
  const side = Math.sin(Math.atan2(target.y - own.y, target.x - own.x) - own.angle);
  own.angle += 3 * Math.tanh(5 * side) * seconds;
  own.x = Math.min(Math.max(own.x + 200 * Math.cos(own.angle) * seconds, 0), canvas.width);
  own.y = Math.min(Math.max(own.y + 200 * Math.sin(own.angle) * seconds, 0), canvas.height);
}

function draw(shape: Path2D, { x, y }: Place, angle: number, colour: string): void {
  pen.translate(x, y);
  pen.rotate(angle);
  pen.fillStyle = colour;
  pen.fill(shape);
  pen.resetTransform();
}

const DOT = new Path2D();
DOT.arc(0, 0, 7, 0, 2 * Math.PI);

let before = performance.now();
function frame(): void {
  const time = performance.now();
  sail(Math.min(time - before, 100) / 1000);
  before = time;
  update(own);

  pen.fillStyle = '#16283a';
  pen.fillRect(0, 0, canvas.width, canvas.height);
  for (const [id, place] of latest) {
    draw(DOT, place, 0, 'grey');
    const pose = remotes.pose(id);
    if (pose) draw(SHIP, pose.position, pose.angle, 'turquoise');
  }
  draw(SHIP, own, own.angle, 'orange');
  requestAnimationFrame(frame);
}
frame();
