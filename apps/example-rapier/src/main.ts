import type { Object3D } from 'three';
import { kindOf, type MatchState, teamOf } from './game/index.js';
import { createKeyboard } from './keyboard.js';
import { connect } from './netcode.js';
import { COLOURS } from './view/colours.js';
import { createModel } from './view/models.js';
import { playSound } from './view/sounds.js';
import { createSparks } from './view/sparks.js';
import { createStage } from './view/stage.js';

const stage = createStage(document.querySelector('canvas') as HTMLCanvasElement);
const sparks = createSparks(stage.scene);
const scoreboard = document.querySelector('#score') as HTMLElement;
const models = new Map<string, Object3D>();
let player = '';

function showScore({ blue, orange }: MatchState['score']): void {
  const html = `<span style="color: ${COLOURS.blue}">${blue}</span> – <span style="color: ${COLOURS.orange}">${orange}</span>`;
  if (scoreboard.innerHTML !== html) scoreboard.innerHTML = html;
}

const { ghosts, update } = connect(`ws://${location.host}/game`, {
  ...createKeyboard(),
  onSpawn(id) {
    const model = createModel(id);
    models.set(id, model);
    stage.scene.add(model);
    ghosts.bind(id, model);
  },
  onDespawn(id) {
    models.get(id)?.removeFromParent();
    models.delete(id);
  },
  onEffect({ key }) {
    const [what, id] = key.split(' ');
    const at = models.get(what === 'hit' || what === 'goal' ? 'ball' : id)?.position;
    playSound(what);
    if (at && what !== 'fire')
      sparks.emit(at, COLOURS[teamOf(id)], what === 'goal' ? 200 : 24, what === 'goal' ? 22 : 9);
  },
  // The score is the server's alone: a goal that is only predicted may yet be saved.
  onState({ score }, id) {
    player = id;
    showScore(score);
  },
  onClose() {
    scoreboard.textContent = 'Disconnected';
  },
});

let before = performance.now();
function frame(): void {
  const time = performance.now();
  const seconds = Math.min(time - before, 100) / 1000;
  before = time;
  update();
  for (const [id, { position }] of models) {
    if (ghosts.pose(id)?.values.boost) sparks.emit(position, COLOURS.boost, 3, 3);
    if (kindOf(id) === 'shot') sparks.emit(position, COLOURS[teamOf(id)], 1, 1);
  }
  sparks.update(seconds);
  stage.draw(teamOf(player), models.get(player), models.get('ball'), seconds);
  requestAnimationFrame(frame);
}
frame();
