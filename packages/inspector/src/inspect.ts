import type { Interpolator } from '@ghostline/core';
import type { LineSource } from '@ghostline/core/adapter';
import { demand } from '@ghostline/core/internal/check';
import { INSPECTION, type Inspection } from '@ghostline/core/internal/inspection';
import { createRecorder } from '@ghostline/core/internal/recorder';
import { markerLines } from './markers.js';
import { type Inspector, type InspectorOptions, readOptions } from './options.js';
import { createPanel } from './panel/index.js';
import { Probe } from './probe/index.js';

/** The inspector that is on each game. */
const inspectors = new WeakMap<object, Inspector>();

/** Phaser's plugin keeps its ghosts in an adapter, which it replaces whenever it or its Scene starts again. */
function inspectionOf(ghosts: object): Inspection | undefined {
  const inner = (ghosts as { adapter?: { ghosts: object } } | undefined)?.adapter?.ghosts ?? ghosts;
  return (inner as { [INSPECTION]?: Inspection } | undefined)?.[INSPECTION];
}

/**
 * Lays a panel over the game. It shows how each entity is being drawn, adds a bad network to what `receive` gets, and
 * records play for the lab. It takes any engine's ghosts, or what `createRemotes` or `createInterpolator` made, and
 * replaces an inspector that is already on them.
 *
 * @example
 * const inspector = inspect(ghosts, { helper: GhostsHelper, scene });
 * inspector.dispose(); // to take it off
 */
export function inspect(ghosts: Pick<Interpolator, 'ids' | 'diagnostics'>, options: InspectorOptions = {}): Inspector {
  const inspection = inspectionOf(ghosts);
  demand(!!inspection, 'the first argument of inspect', "ghosts, remotes or a Phaser Scene's ghosts plugin", ghosts);
  if (typeof document === 'undefined')
    throw new Error('Ghostline: inspect needs a page, so call it only in the browser');
  const settings = { conditions: readOptions(options), raisesLatency: true, showsMarkers: true };
  const { helper, scene, open, parent = document.body } = options;
  demand(!!parent, "the page's body", 'loaded before inspect is called', parent);

  let probe: Probe | undefined;
  const lines: LineSource = (viewHeight) =>
    probe && settings.showsMarkers ? markerLines(probe.markers(), viewHeight) : [];
  const drawing = helper?.mount(ghosts as never, lines, scene as never);
  const recorder = createRecorder();
  const panel = createPanel({ settings, recorder, draws: !!drawing, open, onRemove: dispose });
  let frame = 0;

  function update(): void {
    frame = requestAnimationFrame(update);
    const current = inspectionOf(ghosts) as Inspection;
    if (probe?.inspection !== current) {
      probe?.detach();
      probe = new Probe(current, { settings, recorder, onUpdate: () => drawing?.update?.() });
    }
    panel.update(probe);
  }

  function dispose(): void {
    if (inspectors.get(ghosts) !== inspector) return;
    inspectors.delete(ghosts);
    cancelAnimationFrame(frame);
    panel.dispose();
    drawing?.dispose();
    probe?.detach();
  }

  const inspector = { dispose };
  inspectors.get(ghosts)?.dispose();
  inspectors.set(ghosts, inspector);
  parent.append(panel.element);
  update();
  return inspector;
}
