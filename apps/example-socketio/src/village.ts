import { character } from '@ghostline/phaser';
import { type GameObjects, Math as Maths, Scene, type Types } from 'phaser';
import type { Socket } from 'socket.io-client';
import { drawVillage, Walker } from './art.js';
import { HEIGHT, INTERVAL, type Move, SPEED, type ToClient, type ToServer, WIDTH } from './world.js';

export class Village extends Scene {
  /** Each ring shows a walker's last snapshot, only to show the difference. */
  readonly others = new Map<string, { walker: Walker; ring: GameObjects.Arc }>();
  private readonly delays = new Map<string | undefined, number>();
  private own!: Walker;
  private keys?: Types.Input.Keyboard.CursorKeys;
  private sent: Move = { x: 0, y: 0, time: -Infinity };

  constructor(private readonly socket: Socket<ToClient, ToServer>) {
    super();
  }

  create(): void {
    const { socket, delays } = this;
    drawVillage(this);
    this.own = new Walker(this, 0xffa500).setPosition(Maths.Between(340, 440), Maths.Between(290, 400));
    this.keys = this.input.keyboard?.createCursorKeys();

    // A position travels from its player to the server, and then here. Villagers live on the server.
    const latency = (id: string): number => (delays.get(id) ?? 0) + (delays.get(socket.id) ?? 0);
    this.ghosts.start({ ...character(), interval: INTERVAL, latency });

    socket.on('probe', (answer) => answer());
    socket.on('delay', (id, ms) => delays.set(id, ms));
    socket.on('move', (id, move) => {
      if (!this.others.has(id)) this.welcome(id);
      this.ghosts.receive(id, move);
      this.others.get(id)?.ring.copyPosition(move);
    });
    socket.on('leave', (id) => this.forget(id));
    socket.on('disconnect', () => {
      for (const id of this.others.keys()) this.forget(id);
    });
    socket.connect();

    // Not one of Phaser's timers: they stop in a hidden tab.
    const sending = setInterval(() => this.send(), INTERVAL);
    this.events.once('shutdown', () => {
      clearInterval(sending);
      socket.disconnect().off();
    });
  }

  override update(time: number, delta: number): void {
    const { own, keys } = this;
    const velocity = new Maths.Vector2();
    if (keys)
      velocity.set(+keys.right.isDown - +keys.left.isDown, +keys.down.isDown - +keys.up.isDown).setLength(SPEED);
    own.x = Maths.Clamp(own.x + (velocity.x * delta) / 1000, 0, WIDTH);
    own.y = Maths.Clamp(own.y + (velocity.y * delta) / 1000, 0, HEIGHT);
    own.stride(velocity, time);
    // No velocity is sent, but each pose has one.
    for (const [id, { walker }] of this.others)
      walker.stride(this.ghosts.pose(id)?.velocity ?? Maths.Vector2.ZERO, time);
  }

  /** One who stands still speaks only once a second, for newcomers to hear. */
  private send(): void {
    const { x, y } = this.own;
    const time = performance.now();
    const isNews = x !== this.sent.x || y !== this.sent.y || time > this.sent.time + 1000;
    if (!isNews || !this.socket.connected) return;
    this.sent = { x, y, time };
    this.socket.emit('move', this.sent);
  }

  private welcome(id: string): void {
    const walker = new Walker(this, 0x40e0d0);
    this.ghosts.bind(id, walker, { rotation: false });
    this.others.set(id, { walker, ring: this.add.circle(0, 0, 9).setStrokeStyle(3, 0xb0b0b0) });
  }

  private forget(id: string): void {
    this.ghosts.remove(id);
    for (const object of Object.values(this.others.get(id) ?? {})) object.destroy();
    this.others.delete(id);
    this.delays.delete(id);
  }
}
