import { type Controls, getTrack } from '@ghostline/race-kit';
import { defineComponent, onMounted, reactive, shallowRef, type VNode, watch, watchEffect } from 'vue';
import { createCar } from './car.js';
import { menu, slider } from './fields.js';
import { Pedals } from './pedals.js';
import { NETWORK_RANGES } from './ranges.js';
import {
  CONVERGENCES,
  codeOf,
  type GhostChoice,
  MENUS,
  MOST_GHOSTS,
  PREDICTORS,
  planOf,
  readSettings,
  writeSettings,
} from './settings.js';
import { Simulation } from './simulation.js';
import { Stage } from './stage.js';

/** Safari refuses a page that rewrites its address too often, as a dragged slider would. */
const ADDRESS_DELAY = 200;

const namesOf = <Key extends string>(choices: Record<Key, readonly [string, ...unknown[]]>): Record<Key, string> =>
  Object.fromEntries((Object.keys(choices) as Key[]).map((key) => [key, choices[key][0]])) as Record<Key, string>;

export default defineComponent(() => {
  const settings = reactive(readSettings(''));
  const controls: Controls = { steer: 0, throttle: 0, brake: 0 };
  const simulation = shallowRef<Simulation>();

  function start(isWarm: boolean): void {
    const { track, driver } = settings;
    simulation.value = new Simulation(
      createCar(getTrack(track), driver === 'you' ? controls : driver),
      isWarm && driver !== 'you',
    );
  }

  onMounted(() => {
    Object.assign(settings, readSettings(location.search));
    watch([() => settings.track, () => settings.driver], () => start(true), { immediate: true });
    watchEffect(() => {
      const { latency, jitter, loss, rate, transport, ghosts } = settings;
      const plans = ghosts.map((ghost) => planOf(ghost, settings));
      simulation.value?.follow(plans, { latency, jitter, loss, rate, transport });
    });
    watch(settings, (_now, _before, onCleanup) => {
      const timer = setTimeout(() => history.replaceState(history.state, '', writeSettings(settings)), ADDRESS_DELAY);
      onCleanup(() => clearTimeout(timer));
    });
  });

  const settingMenu = (label: string, key: keyof typeof MENUS): VNode =>
    menu<string>(label, MENUS[key], settings[key], (value) => Object.assign(settings, { [key]: value }));

  const ghostFields = (ghost: GhostChoice, i: number): VNode => (
    <fieldset class="live-fields">
      <legend>
        <i class="live-key" style={{ background: `var(--live-ghost-${i})`, border: 0 }} /> Ghost {i + 1}
      </legend>
      {menu('Predictor', namesOf(PREDICTORS), ghost.predictor, (value) => (ghost.predictor = value))}
      {menu('Smoothing', namesOf(CONVERGENCES), ghost.convergence, (value) => (ghost.convergence = value))}
      <code>{codeOf(ghost, settings)}</code>
      <button type="button" disabled={settings.ghosts.length === 1} onClick={() => settings.ghosts.splice(i, 1)}>
        Remove
      </button>
    </fieldset>
  );

  return (): VNode => (
    <div class="live live-playground">
      <Stage simulation={simulation.value} columns={['meanError', 'roughness']}>
        {() => (settings.driver === 'you' ? [<Pedals onChange={(now) => Object.assign(controls, now)} />] : [])}
      </Stage>
      <div>
        <fieldset class="live-fields">
          <legend>Network</legend>
          {(['latency', 'jitter', 'loss', 'rate'] as const).map((key) =>
            slider(NETWORK_RANGES[key], settings[key], (value) => (settings[key] = value)),
          )}
          {settingMenu('Transport', 'transport')}
        </fieldset>
        <fieldset class="live-fields">
          <legend>Race</legend>
          {settingMenu('Driver', 'driver')}
          {settingMenu('Track', 'track')}
          {settingMenu('Course', 'course')}
          <button type="button" onClick={() => start(false)}>
            Restart
          </button>
        </fieldset>
        {settings.ghosts.map(ghostFields)}
        <div class="live-fields">
          <button
            type="button"
            disabled={settings.ghosts.length === MOST_GHOSTS}
            onClick={() => settings.ghosts.push({ predictor: 'razor', convergence: 'default' })}
          >
            Add a ghost
          </button>
        </div>
      </div>
    </div>
  );
});
