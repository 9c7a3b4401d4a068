import type { Course } from '@ghostline/core';
import type { Measures } from '@ghostline/lab/replay';
import { defineComponent, onMounted, onUnmounted, ref, shallowRef, type VNode } from 'vue';
import { paint } from './paint.js';
import type { Simulation } from './simulation.js';

const COLUMNS = {
  error: ['Mean error', (score: Measures) => `${score.meanError.toFixed(2)} m`],
  roughness: ['Roughness', (score: Measures) => score.roughness.toFixed(1)],
  packets: ['Packets/s', (score: Measures) => score.packetsPerSecond.toFixed(1)],
  bytes: ['Bytes/s', (score: Measures) => score.bytesPerSecond.toFixed(0)],
} as const;
export type Column = keyof typeof COLUMNS;

const SCORE_EVERY = 400;

/** Runs a simulation while it is on screen, and shows it with its scores. */
export const Stage = defineComponent(
  (props: { simulation: Simulation | undefined; columns: Column[]; line?: Course }) => {
    const canvas = ref<HTMLCanvasElement>();
    const rows = shallowRef<{ label: string; score: Measures | undefined }[]>([]);
    const isPaused = ref(false);
    const isCut = ref(false);
    let [request, drawnAt, scoredAt] = [0, 0, Number.NEGATIVE_INFINITY];
    let observer: IntersectionObserver | undefined;

    function draw(now: number): void {
      request = requestAnimationFrame(draw);
      const { simulation } = props;
      const context = canvas.value?.getContext('2d');
      if (!simulation || !context) return;
      if (!isPaused.value) simulation.advance(now - drawnAt);
      drawnAt = now;
      isCut.value = simulation.isCut;

      const element = context.canvas;
      const width = Math.round(element.clientWidth * devicePixelRatio);
      if (element.width !== width) [element.width, element.height] = [width, element.clientHeight * devicePixelRatio];
      paint(context, simulation, props.line);
      if (now - scoredAt < SCORE_EVERY) return;
      scoredAt = now;
      rows.value = simulation.ghosts.map((ghost) => ({ label: ghost.label, score: ghost.score() }));
    }

    onMounted(() => {
      isPaused.value = matchMedia('(prefers-reduced-motion: reduce)').matches;
      observer = new IntersectionObserver((entries) => {
        cancelAnimationFrame(request);
        if (entries.at(-1)?.isIntersecting) request = requestAnimationFrame(draw);
      });
      if (canvas.value?.parentElement) observer.observe(canvas.value.parentElement);
    });
    onUnmounted(() => {
      observer?.disconnect();
      cancelAnimationFrame(request);
    });

    return (): VNode => (
      <div class="live-stage">
        <canvas ref={canvas} aria-label="A car on a track, and the ghosts that follow it. The table scores them." />
        <div class="live-actions">
          <button type="button" disabled={isCut.value} onClick={() => props.simulation?.cut(3000)}>
            {isCut.value ? 'The link is cut' : 'Cut the link for 3 s'}
          </button>
          <button type="button" onClick={() => (isPaused.value = !isPaused.value)}>
            {isPaused.value ? 'Play' : 'Pause'}
          </button>
        </div>
        <table>
          <thead>
            <tr>
              <th>
                <i class="live-key" /> The true car
              </th>
              {props.columns.map((column) => (
                <th>{COLUMNS[column][0]}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.value.map(({ label, score }, i) => (
              <tr>
                <td>
                  <i class="live-key" style={{ background: `var(--live-ghost-${i})`, border: 0 }} /> {label}
                </td>
                {props.columns.map((column) => (
                  <td>{score ? COLUMNS[column][1](score) : '–'}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    );
  },
  { props: ['simulation', 'columns', 'line'] },
);
