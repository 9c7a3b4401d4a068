// The pieces that the inspector's panel shares with the demo race's. `dom.ts` makes elements, `fields.ts` makes sliders,
// switches and presets over an owner's values, `fold.ts` opens and shuts a panel, `download.ts` saves a recording, and
// `styles.ts` is how they look.
export { html, renderOnChange, setAttribute, setShown, setText, svg, type Widget } from './dom.js';
export { createDownloadButton } from './download.js';
export {
  createPresets,
  createSlider,
  createSwitch,
  LINK_LABELS,
  type Settings,
  type Slider,
} from './fields.js';
export { createFold } from './fold.js';
export { WIDGET_STYLES } from './styles.js';
