import { defineConfig, type MarkdownRenderer } from 'vitepress';
import { drawFigures } from './figures/index.js';
import { failOnDeadLinks } from './links.js';
import { apiSidebar, manualSidebar } from './sidebar.js';
import { addSnippetContext, failOnSnippetErrors, snippetChecker } from './snippets.js';

/** Marks the cells that hold a sentence, so that the theme can keep them wide on a phone. */
function markProseCells(markdown: MarkdownRenderer): void {
  markdown.core.ruler.push('prose-cells', ({ tokens }) => {
    for (const [index, token] of tokens.entries()) {
      if (token.type === 'td_open' && tokens[index + 1].content.split(' ').length > 8) token.attrJoin('class', 'prose');
    }
  });
}

export default defineConfig({
  title: 'Ghostline',
  description: 'Hides network latency in browser games by learning the routes that players take',
  lang: 'en-GB',
  // The demo server is the one address outside the site that pages may link to unchecked.
  ignoreDeadLinks: 'localhostLinks',
  head: [['link', { rel: 'icon', href: 'data:,' }]],
  markdown: {
    config: (markdown) => void markdown.use(addSnippetContext).use(drawFigures).use(markProseCells),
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
      { text: 'Figures', link: '/figures/', activeMatch: '^/figures/' },
      { text: 'API', link: '/api/', activeMatch: '^/api/' },
    ],
    sidebar: { '/api/': apiSidebar(), '/': manualSidebar() },
    outline: [2, 3],
    search: {
      provider: 'local',
      options: {
        _render: (source, env, markdown) => markdown.render(source, Object.assign(env, { isForSearch: true })),
      },
    },
    footer: { message: 'Released under the MIT licence.' },
  },
});
