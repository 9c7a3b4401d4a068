import { defineConfig } from 'vitepress';
import { drawFigures } from './figures/index.js';
import { failOnDeadLinks } from './links.js';
import { repositoryUrl } from './repository.js';
import { search } from './search.js';
import { apiSidebar, manualSidebar } from './sidebar.js';
import { addSnippetContext, failOnSnippetErrors, snippetChecker } from './snippets.js';
import { linkToRepository } from './source-links.js';
import { fitTables } from './tables.js';

export default defineConfig({
  title: 'Ghostline',
  description: 'Hides lag and jitter in multiplayer browser games, in Three.js, Babylon.js, Phaser or no engine',
  lang: 'en-GB',
  // The demo server is the one address outside the site that pages may link to unchecked.
  ignoreDeadLinks: 'localhostLinks',
  head: [['link', { rel: 'icon', href: 'data:,' }]],
  markdown: {
    config(markdown): void {
      markdown.use(addSnippetContext).use(drawFigures).use(fitTables).use(linkToRepository, repositoryUrl);
    },
    codeTransformers: [snippetChecker],
    // Hover texts are highlighted too, and cannot load a language on demand.
    shikiSetup: (shiki) => shiki.loadLanguage('js', 'ts', 'tsx'),
  },
  buildEnd(site): void {
    failOnSnippetErrors();
    failOnDeadLinks(site);
  },
  vite: {
    esbuild: { jsx: 'automatic', jsxImportSource: 'vue' },
    build: { target: 'es2022' },
    // Found only at the first widget, these would give it a second Vue, and then reload the page.
    optimizeDeps: { include: ['vue/jsx-dev-runtime', 'valibot', '@shikijs/vitepress-twoslash/client'] },
  },
  themeConfig: {
    nav: [
      { text: 'Get started', link: '/start/install', activeMatch: '^/start/' },
      { text: 'Guides', link: '/guide/settings', activeMatch: '^/(guide|engines|examples|algorithms)/' },
      { text: 'Playground', link: '/playground' },
      { text: 'Benchmarks', link: '/figures/', activeMatch: '^/figures/' },
      { text: 'API', link: '/api/', activeMatch: '^/api/' },
      ...(repositoryUrl ? [{ text: 'Source', link: repositoryUrl }] : []),
    ],
    sidebar: { '/api/': apiSidebar(), '/': manualSidebar() },
    outline: [2, 3],
    search,
    footer: { message: 'Released under the MIT licence.' },
  },
});
