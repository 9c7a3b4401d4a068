import TwoslashPopups from '@shikijs/vitepress-twoslash/client';
import type { Theme } from 'vitepress';
import DefaultTheme from 'vitepress/theme';
import { defineAsyncComponent } from 'vue';
import '@shikijs/vitepress-twoslash/style.css';
import './site.css';
import './tables.css';
import './live.css';
import './charts.css';

// Loaded on demand, so that a page with no widget does not fetch the library.
const LiveDemo = defineAsyncComponent(() => import('../live/demo.js'));
const Playground = defineAsyncComponent(() => import('../live/playground.js'));

export default {
  extends: DefaultTheme,
  enhanceApp({ app }): void {
    app.use(TwoslashPopups).component('LiveDemo', LiveDemo).component('Playground', Playground);
  },
} satisfies Theme;
