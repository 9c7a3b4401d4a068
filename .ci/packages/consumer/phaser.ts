import { GhostsPlugin } from '@ghostline/phaser';
import * as Phaser from 'phaser';
import { clock, drive, report } from './drive.js';

class Race extends Phaser.Scene {
  create(): void {
    this.ghosts.start({ clock: clock.now });
    const car = this.add.rectangle(0, 0, 4, 2);
    this.ghosts.bind('rival', car);
    drive(
      (snapshot) => this.ghosts.receive('rival', snapshot),
      () => this.sys.step(clock.time, 20),
    );
    report(car.x);
  }

  misuse(): void {
    // @ts-expect-error: this compiles only if the types are lost.
    this.ghosts.receive('rival', { position: 'here' });
  }
}

new Phaser.Game({
  type: Phaser.CANVAS,
  scene: Race,
  plugins: { scene: [{ key: 'GhostsPlugin', plugin: GhostsPlugin, mapping: 'ghosts' }] },
});
