import { GhostsHelper, type GhostsPlugin } from '@ghostline/phaser';
import {
  type CarData,
  type CarInfo,
  createRaceClient,
  type OwnCar,
  type RaceClient,
  socketUrl,
  standingStart,
  type Track,
} from '@ghostline/race-kit';
import { SEE_THROUGH_OPACITY, SKID_SPEED } from '@ghostline/race-kit/art';
import { type Hud, mountHud } from '@ghostline/race-kit/hud';
import { Scene, Scenes } from 'phaser';
import { Car } from './cars/car.js';
import { Ghost } from './cars/ghost.js';
import { Rival } from './cars/rival.js';
import { Trails } from './cars/trails.js';
import { ChaseCamera } from './chase-camera.js';
import { DEPTH } from './depths.js';
import { type CarSpawner, followRemoteCars } from './netcode.js';
import netcode from './netcode.ts?raw';
import { toMetres, toPixels, toRotation, toWorld } from './units.js';
import { Ground } from './world/ground.js';
import { StartLights } from './world/start-lights.js';

/** The race: its track, its cars and their trails. */
export class RaceScene extends Scene implements CarSpawner {
  declare ghosts: GhostsPlugin<CarData>;
  readonly rivals = new Map<string, Rival>();
  private client!: RaceClient;
  private hud!: Hud;
  private helper!: GhostsHelper;
  private chase!: ChaseCamera;
  private trails!: Trails;
  private circuit: { ground: Ground; lights: StartLights } | undefined;
  private own: Car | undefined;
  private twin: Ghost | undefined;

  create(): void {
    const client = createRaceClient({ url: socketUrl(location, { contact: '1' }), resumeOnReload: true });
    client.on('track', (track) => this.showTrack(track));
    const predictor = standingStart(client, toWorld);
    followRemoteCars(this.ghosts, client, this, predictor);
    this.client = client;
    this.chase = new ChaseCamera(this.cameras.main);
    this.hud = mountHud({
      client,
      remotes: this.ghosts,
      predictor,
      toScreen: (position) => this.chase.toScreen(position),
      about: { engine: 'Phaser', netcode },
    });
    this.helper = new GhostsHelper(this.ghosts);
    this.trails = new Trails(this);

    // Before the plugin's turn, so that it has this frame's snapshots and draw time.
    const drive = (): void => client.update(this.hud.controls());
    this.events.on(Scenes.Events.PRE_UPDATE, drive).once(Scenes.Events.SHUTDOWN, () => {
      this.events.off(Scenes.Events.PRE_UPDATE, drive);
      client.close();
      this.hud.dispose();
      this.rivals.clear();
      this.circuit = this.own = this.twin = undefined;
    });

    // For the browser's console.
    Object.assign(window, { race: { client, ghosts: this.ghosts, scene: this, game: this.game } });
  }

  override update(): void {
    const { client, hud } = this;
    // Phaser's own `delta` is smoothed and capped, and would slow the camera down on a slow machine.
    const seconds = this.game.loop.rawDelta / 1000;
    if (client.car) this.placeOwnCar(client.car, seconds);
    if (client.car) this.twin?.show(client.ghostPose(client.car.id));
    if (client.race) this.circuit?.lights.show(client.race.startsAt - client.drawTime);

    for (const [id, rival] of this.rivals) {
      const pose = this.ghosts.pose(id);
      if (pose) rival.car.copyPosition(toPixels(client.applyBumps(id, toMetres(pose.position))));
      if (pose) client.reportDrawn(id, toMetres(rival.car));
      rival.animate(pose);
      rival.ghost.show(hud.switches.truePositions ? client.ghostPose(id) : undefined);
      if (pose) this.trails.follow(rival.car, rival.slip > SKID_SPEED, false);
    }
    this.helper.setVisible(hud.switches.debugLines);
    hud.update();
  }

  spawn(info: CarInfo): Car {
    this.despawn(info.id);
    const rival = new Rival(this, info);
    this.rivals.set(info.id, rival);
    return rival.car;
  }

  despawn(id: string): void {
    this.rivals.get(id)?.destroy();
    this.rivals.delete(id);
  }

  private showTrack(track: Track): void {
    this.circuit?.ground.destroy();
    this.circuit?.lights.destroy();
    this.circuit = { ground: new Ground(this, track), lights: new StartLights(this, track) };
    this.trails.wipe();
  }

  private placeOwnCar(state: OwnCar, seconds: number): void {
    // A player who rejoins may be given another car.
    if (this.own?.info.id !== state.id || this.own.info.colour !== state.colour) {
      this.own?.destroy();
      this.twin?.destroy();
      this.twin = new Ghost(this, state);
      this.own = new Car(this, state).setDepth(DEPTH.ownCar).markAsOwn();
    }
    this.own.copyPosition(toPixels(state.position)).setRotation(toRotation(state.heading)).animate(state.steer);
    this.own.setAlpha(state.seeThrough ? SEE_THROUGH_OPACITY : 1);
    this.trails.follow(this.own, Math.abs(state.slip) > SKID_SPEED, state.offTrack);
    this.chase.follow(state, seconds);
    this.circuit?.ground.cover(this.chase.view, this.cameras.main.zoom);
  }
}
