import { dressTrack, type Track } from '@ghostline/race-kit';
import { Group } from 'three';
import { Gantry } from './gantry.js';
import { createGround } from './ground.js';
import { createScenery } from './scenery.js';

/** Everything that belongs to one track. */
export class Circuit extends Group {
  readonly gantry: Gantry;

  constructor(track: Track) {
    super();
    const dressing = dressTrack(track);
    this.name = track.name;
    this.gantry = new Gantry(dressing.startLine, track.width);
    this.add(createGround(track, dressing), createScenery(dressing.props), this.gantry);
  }
}
