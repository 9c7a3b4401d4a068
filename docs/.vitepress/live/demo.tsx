import type { Course } from '@ghostline/core';
import { defineComponent, onMounted, reactive, ref, shallowRef, type VNode, watchEffect } from 'vue';
import { slider } from './fields.js';
import { type Network, PERFECT } from './network.js';
import { NETWORK_RANGES } from './ranges.js';
import { moverOf, SCENES } from './scenes/index.js';
import type { Scene } from './scenes/scene.js';
import { COLUMNS } from './scores.js';
import { Simulation } from './simulation.js';
import { Stage } from './stage.js';

function captionOf({ columns }: Scene, { latency, jitter, loss, rate }: Network): string {
  const sending = columns.includes('packetsPerSecond') ? 'sent as each rule decides' : `${rate} snapshots a second`;
  const meanings = columns.map((column) => COLUMNS[column]).filter(({ meaning }) => meaning);
  return [
    `A bot, simulated live: ${latency} ms one-way latency, ±${jitter} ms jitter, ${loss}% loss, ${sending}.`,
    'The ghosts have already watched for 40 seconds; scores cover the last 10.',
    ...meanings.map(({ title, meaning }) => `${title}: ${meaning}.`),
  ].join(' ');
}

/** The small widget of a page: `<LiveDemo scene="razor" />`. */
export default defineComponent(
  (props: { scene: string }) => {
    const scene = SCENES[props.scene];
    if (!scene) throw new Error(`There is no scene "${props.scene}". The scenes are ${Object.keys(SCENES).join(', ')}`);
    const network = reactive<Network>({ ...PERFECT, ...scene.network });
    const knob = ref(scene.knob?.value ?? 0);
    const simulation = shallowRef<Simulation>();
    const line = shallowRef<Course>();

    onMounted(() => {
      simulation.value = new Simulation(moverOf(scene), true);
      watchEffect(() => {
        line.value = scene.line?.(knob.value);
        simulation.value?.follow(scene.ghosts(knob.value), { ...network });
      });
    });

    return (): VNode => (
      <figure class="live">
        <p>{scene.lookFor}</p>
        <Stage simulation={simulation.value} columns={scene.columns} line={line.value} zooms={true}>
          {() => (
            <div class="live-fields">
              {slider(NETWORK_RANGES.latency, network.latency, (value) => (network.latency = value))}
              {scene.knob
                ? slider(scene.knob, knob.value, (value) => (knob.value = value))
                : slider(NETWORK_RANGES.loss, network.loss, (value) => (network.loss = value))}
            </div>
          )}
        </Stage>
        <figcaption>{captionOf(scene, network)}</figcaption>
      </figure>
    );
  },
  { props: ['scene'] },
);
