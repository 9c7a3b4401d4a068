import type { Course } from '@ghostline/core';
import { getTrack } from '@ghostline/race-kit';
import { defineComponent, onMounted, reactive, ref, shallowRef, type VNode, watchEffect } from 'vue';
import { slider } from './fields.js';
import type { Network } from './ghost.js';
import { NETWORK_RANGES } from './ranges.js';
import { SCENES } from './scenes.js';
import { Simulation } from './simulation.js';
import { Stage } from './stage.js';

/** The small widget of a page: `<LiveDemo scene="razor" />`. */
export default defineComponent(
  (props: { scene: string }) => {
    const scene = SCENES[props.scene];
    if (!scene) throw new Error(`There is no scene "${props.scene}". The scenes are ${Object.keys(SCENES).join(', ')}`);
    const network = reactive<Network>({ latency: 0, jitter: 0, loss: 0, rate: 10, transport: 'udp', ...scene.network });
    const knob = ref(scene.knob?.value ?? 0);
    const simulation = shallowRef<Simulation>();
    const line = shallowRef<Course>();

    onMounted(() => {
      const track = getTrack('kart');
      simulation.value = new Simulation(track, 'ace', true);
      watchEffect(() => {
        line.value = scene.line?.(knob.value, track);
        simulation.value?.follow(scene.ghosts(knob.value, track), { ...network });
      });
    });

    return (): VNode => (
      <figure class="live">
        <Stage simulation={simulation.value} columns={scene.columns ?? ['error', 'roughness']} line={line.value} />
        <div class="live-fields">
          {slider(NETWORK_RANGES.latency, network.latency, (value) => (network.latency = value))}
          {scene.knob
            ? slider(scene.knob, knob.value, (value) => (knob.value = value))
            : slider(NETWORK_RANGES.loss, network.loss, (value) => (network.loss = value))}
        </div>
        <figcaption>Bot laps, run live and scored over the last 10 s. The ghosts have watched 40 s already.</figcaption>
      </figure>
    );
  },
  { props: ['scene'] },
);
