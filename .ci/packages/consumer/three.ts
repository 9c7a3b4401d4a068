import { createGhosts } from '@ghostline/three';
import { Mesh } from 'three';
import { clock, drive, report } from './drive.js';

const ghosts = createGhosts({ clock: clock.now });
const car = new Mesh();
ghosts.bind('rival', car);
drive(
  (snapshot) => ghosts.receive('rival', snapshot),
  () => ghosts.update(),
);
report(car.position.x);

// @ts-expect-error: this compiles only if the types are lost.
export const misuse = (): unknown => ghosts.receive('rival', { position: 'here' });
