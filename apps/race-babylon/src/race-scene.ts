import type { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Ghosts } from '@ghostline/babylon';
import type { CarData, CarInfo, OwnCar, RaceClient, Track } from '@ghostline/race-kit';
import { ChaseView, SEE_THROUGH_OPACITY, SKID_SPEED } from '@ghostline/race-kit/art';
import { Car } from './cars/car.js';
import { createDust } from './cars/dust.js';
import { Ghost } from './cars/ghost.js';
import { Rival } from './cars/rival.js';
import { SkidMarks } from './cars/skid-marks.js';
import type { CarSpawner } from './netcode.js';
import { Circuit } from './world/circuit.js';

/** Disposes a node with its children, and their materials and textures. */
const discard = (node: TransformNode | undefined): void => node?.dispose(false, true);

/** Keeps the scene in step with the race: its track, its cars, their marks and the camera. */
export class RaceScene implements CarSpawner {
  readonly rivals = new Map<string, Rival>();
  private readonly chase = new ChaseView();
  private readonly marks: SkidMarks;
  private readonly raiseDust: ReturnType<typeof createDust>;
  private circuit: Circuit | undefined;
  private own: Car | undefined;
  private twin: Ghost | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly camera: TargetCamera,
  ) {
    this.marks = new SkidMarks(scene);
    this.raiseDust = createDust(scene);
  }

  showTrack(track: Track): void {
    discard(this.circuit);
    this.circuit = new Circuit(track, this.scene);
    this.marks.wipe();
  }

  spawn(info: CarInfo): TransformNode {
    this.despawn(info.id);
    const rival = new Rival(info, this.scene);
    this.rivals.set(info.id, rival);
    return rival.car;
  }

  despawn(id: string): void {
    discard(this.rivals.get(id));
    this.rivals.delete(id);
  }

  update(client: RaceClient, ghosts: Ghosts<CarData>, showsTruth: boolean, seconds: number): void {
    if (client.car) this.placeOwnCar(client.car, seconds);
    if (client.race) this.circuit?.showStart(client.race.startsAt - client.drawTime);
    if (client.car) this.twin?.show(client.ghostPose(client.car.id), this.camera.position);
    for (const [id, rival] of this.rivals) {
      const pose = ghosts.pose(id);
      const position = pose && client.applyBumps(id, pose.position);
      if (position) rival.car.position.set(position.x, position.y, position.z);
      if (position) client.reportDrawn(id, position);
      rival.animate(pose, this.camera.position, seconds);
      rival.ghost.show(showsTruth ? client.ghostPose(id) : undefined, this.camera.position);
      this.marks.follow(rival.car, rival.slip > SKID_SPEED);
    }
  }

  private placeOwnCar(state: OwnCar, seconds: number): void {
    // A player who rejoins may be given another car.
    if (this.own?.info.id !== state.id || this.own.info.colour !== state.colour) {
      discard(this.own);
      discard(this.twin?.mesh);
      this.own = new Car({ ...state }, this.scene);
      this.twin = new Ghost(state, this.scene);
    }
    const { own, camera } = this;
    own.position.set(state.position.x, state.position.y, state.position.z);
    own.rotation.y = state.heading;
    own.fade(state.seeThrough ? SEE_THROUGH_OPACITY : 1);
    own.animate(seconds, state.speed, state.steer);
    this.marks.follow(own, state.offTrack || Math.abs(state.slip) > SKID_SPEED);
    this.raiseDust(own, state.offTrack ? Math.abs(state.speed) : 0);

    const { eye, target, fov } = this.chase.follow(state, seconds, this.scene.getEngine().getAspectRatio(camera));
    camera.position.set(...eye);
    camera.setTarget(new Vector3(...target));
    camera.fov = fov;
  }
}
