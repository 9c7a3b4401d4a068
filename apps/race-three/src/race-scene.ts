import type { CarData, CarInfo, OwnCar, RaceClient, Track } from '@ghostline/race-kit';
import { SEE_THROUGH_OPACITY, SKID_SPEED } from '@ghostline/race-kit/art';
import type { Ghosts } from '@ghostline/three';
import type { Object3D } from 'three';
import { Car } from './cars/car.js';
import { Ghost } from './cars/ghost.js';
import { Rival } from './cars/rival.js';
import { Trails } from './cars/trails.js';
import type { CarSpawner } from './netcode.js';
import { discard } from './shapes.js';
import type { Stage } from './stage.js';
import { Circuit } from './world/circuit.js';

/** Keeps the scene in step with the race: its track, its cars and their trails. */
export class RaceScene implements CarSpawner {
  readonly rivals = new Map<string, Rival>();
  private readonly trails = new Trails();
  private circuit: Circuit | undefined;
  private own: { car: Car; twin: Ghost; id: string; colour: string } | undefined;

  constructor(private readonly stage: Stage) {
    stage.scene.add(this.trails);
  }

  showTrack(track: Track): void {
    if (this.circuit) discard(this.circuit);
    this.circuit = new Circuit(track);
    this.stage.scene.add(this.circuit);
    this.trails.wipe();
  }

  spawn(info: CarInfo): Object3D {
    this.despawn(info.id);
    const rival = new Rival(info);
    this.rivals.set(info.id, rival);
    this.stage.scene.add(rival);
    return rival.car;
  }

  despawn(id: string): void {
    const rival = this.rivals.get(id);
    if (rival) discard(rival);
    this.rivals.delete(id);
  }

  update(client: RaceClient, ghosts: Ghosts<CarData>, showsTruth: boolean, seconds: number): void {
    if (client.car) this.placeOwnCar(client.car, seconds);
    if (client.race) this.circuit?.gantry.showStart(client.race.startsAt - client.drawTime);
    const eye = this.stage.camera.position;
    this.own?.twin.show(client.ghostPose(this.own.id), eye);
    for (const [id, rival] of this.rivals) {
      const pose = ghosts.pose(id);
      if (pose) client.reportDrawn(id, rival.car.position.copy(client.applyBumps(id, pose.position)));
      rival.animate(pose, eye, seconds);
      rival.ghost.show(showsTruth ? client.ghostPose(id) : undefined, eye);
      this.trails.follow(rival.car, rival.slip > SKID_SPEED, false);
    }
    this.trails.update(seconds);
  }

  private placeOwnCar(state: OwnCar, seconds: number): void {
    const { id, colour } = state;
    // A player who rejoins may be given another car.
    if (this.own?.id !== id || this.own.colour !== colour) {
      if (this.own) for (const part of [this.own.car, this.own.twin]) discard(part);
      this.own = { car: new Car(state), twin: new Ghost(state), id, colour };
      this.stage.scene.add(this.own.car, this.own.twin);
    }
    const { car } = this.own;
    car.position.copy(state.position);
    car.rotation.y = state.heading;
    car.fade(state.seeThrough ? SEE_THROUGH_OPACITY : 1);
    car.animate(seconds, state.speed, state.steer);
    this.trails.follow(car, Math.abs(state.slip) > SKID_SPEED, state.offTrack);
    this.stage.camera.follow(state, seconds);
  }
}
