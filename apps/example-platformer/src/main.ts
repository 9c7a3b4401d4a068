import { GhostsPlugin } from '@ghostline/phaser';
import * as Phaser from 'phaser';
import { paintTextures } from './art.js';
import { Figure } from './figure.js';
import { HEIGHT, WIDTH } from './level.js';
import { type Look, lookOf } from './messages.js';
import { connect } from './netcode.js';
import { createRunner, step } from './runner.js';
import { createLayer } from './tilemap.js';

class Platformer extends Phaser.Scene {
  declare ghosts: GhostsPlugin<Look>;
  private readonly others = new Map<string, Figure>();
  private readonly own = createRunner(100);
  private figure!: Figure;
  private keys!: Phaser.Types.Input.Keyboard.CursorKeys;
  private report!: ReturnType<typeof connect>;

  create(): void {
    const { ghosts, others } = this;
    paintTextures(this);
    this.add.image(0, 0, 'sky').setOrigin(0);
    this.report = connect(`ws://${location.host}/game`, {
      ghosts,
      layer: createLayer(this),
      onSpawn: (id) => {
        const object = id === 'lift' ? this.add.image(0, 0, 'lift').setOrigin(0.5, 0) : new Figure(this, 'other');
        ghosts.bind(id, object, { rotation: false });
        if (object instanceof Figure) others.set(id, object);
      },
      onDespawn(id: string): void {
        others.get(id)?.destroy();
        others.delete(id);
      },
    });
    this.figure = new Figure(this, 'own').setDepth(1);
    this.keys = (this.input.keyboard as Phaser.Input.Keyboard.KeyboardPlugin).createCursorKeys();

    const choice = document.querySelector('select') as HTMLSelectElement;
    choice.onchange = () => {
      ghosts.configure({ delay: choice.value === 'auto' ? 'auto' : 0 });
      choice.blur(); // or the arrow keys would change it
    };
  }

  override update(): void {
    const { ghosts, own, keys } = this;
    const input = {
      run: Number(keys.right.isDown) - Number(keys.left.isDown),
      jump: keys.up.isDown || keys.space.isDown,
    };
    // Not Phaser's smoothed delta: the snapshots' velocities must agree with their times.
    for (let left = Math.min(this.game.loop.rawDelta, 250); left > 0; left -= 1000 / 60) {
      // You stand on the lift where you see it.
      step(own, input, Math.min(left, 1000 / 60) / 1000, ghosts.pose('lift')?.position);
    }
    this.report(own);

    this.figure.setPosition(own.x, own.y).show(lookOf(own), own.stamina);
    for (const [id, figure] of this.others) {
      const pose = ghosts.pose(id);
      if (pose?.data) figure.show(pose.data, pose.values.stamina);
    }
  }
}

export const game = new Phaser.Game({
  type: Phaser.CANVAS,
  canvas: document.querySelector('canvas') as HTMLCanvasElement,
  width: WIDTH,
  height: HEIGHT,
  banner: false,
  audio: { noAudio: true },
  scene: Platformer,
  plugins: { scene: [{ key: 'GhostsPlugin', plugin: GhostsPlugin, mapping: 'ghosts' }] },
});
