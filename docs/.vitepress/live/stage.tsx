import type { Course } from '@ghostline/core';
import { defineComponent, onMounted, onUnmounted, ref, shallowRef, type VNode } from 'vue';
import { paint } from './paint.js';
import { scoreTable } from './score-table.js';
import { type Column, type Score, scoresOf } from './scores.js';
import type { Simulation } from './simulation.js';

interface Props {
  simulation: Simulation | undefined;
  columns: Column[];
  line?: Course;
  /** The camera comes as near as the ghosts allow. Otherwise it shows the whole level. */
  zooms?: boolean;
}

const SCORE_EVERY = 400;
/** In metres. */
const LEAST_RADIUS = 10;
/** The camera's time constant, in ms. */
const ZOOM_TIME = 400;

const radiusFor = (scores: Score[]): number =>
  Math.max(LEAST_RADIUS, ...scores.map(({ maxError = 0 }) => 1.3 * maxError));

/** Runs a simulation while it is on screen, and shows it with its scores. Its children go right under the canvas. */
export const Stage = defineComponent(
  (props: Props, { slots }) => {
    const canvas = ref<HTMLCanvasElement>();
    const scores = shallowRef<Score[]>([]);
    const isPaused = ref(false);
    const isCut = ref(false);
    let [request, drawnAt, scoredAt] = [0, Number.NEGATIVE_INFINITY, Number.NEGATIVE_INFINITY];
    let radius = LEAST_RADIUS;
    let observer: IntersectionObserver | undefined;

    function draw(now: number): void {
      request = requestAnimationFrame(draw);
      const { simulation } = props;
      const context = canvas.value?.getContext('2d');
      if (!simulation || !context) return;
      if (!isPaused.value) simulation.advance(now - drawnAt);
      if (now - scoredAt >= SCORE_EVERY) [scoredAt, scores.value] = [now, scoresOf(simulation)];
      radius += (radiusFor(scores.value) - radius) * (1 - Math.exp((drawnAt - now) / ZOOM_TIME));
      drawnAt = now;
      isCut.value = simulation.isCut;

      const element = context.canvas;
      const width = Math.round(element.clientWidth * devicePixelRatio);
      if (element.width !== width) [element.width, element.height] = [width, element.clientHeight * devicePixelRatio];
      paint(context, simulation, props.zooms ? radius : Number.POSITIVE_INFINITY, props.line);
    }

    onMounted(() => {
      isPaused.value = matchMedia('(prefers-reduced-motion: reduce)').matches;
      observer = new IntersectionObserver((entries) => {
        cancelAnimationFrame(request);
        if (entries.at(-1)?.isIntersecting) request = requestAnimationFrame(draw);
      });
      const stage = canvas.value?.closest('.live-stage');
      if (stage) observer.observe(stage);
    });
    onUnmounted(() => {
      observer?.disconnect();
      cancelAnimationFrame(request);
    });

    return (): VNode => (
      <div class="live-stage">
        <div class="live-screen">
          <canvas ref={canvas} aria-label="A player, and the ghosts that follow it. The table scores them." />
          {scores.value.some(({ late }) => late === 1) && (
            <p class="live-note" role="status">
              Every message is late, and so discarded: the rival sees no car. Allow longer than the latency.
            </p>
          )}
        </div>
        <div class="live-actions">
          <button type="button" disabled={isCut.value} onClick={() => props.simulation?.cut(3000)}>
            {isCut.value ? 'Disconnected' : 'Disconnect for 3 s'}
          </button>
          <button type="button" onClick={() => (isPaused.value = !isPaused.value)}>
            {isPaused.value ? 'Play' : 'Pause'}
          </button>
        </div>
        {slots.default?.()}
        {scoreTable(scores.value, props.columns)}
      </div>
    );
  },
  { props: ['simulation', 'columns', 'line', 'zooms'] },
);
