import type { DefaultTheme } from 'vitepress';

export const search: DefaultTheme.Config['search'] = {
  provider: 'local',
  options: {
    _render: (source, env, markdown) => markdown.render(source, Object.assign(env, { isForSearch: true })),
    miniSearch: {
      searchOptions: {
        // The API has a heading for every name, and the benchmarks repeat theirs in every row, so both would crowd out
        // the guides. VitePress sends this function to the browser as text, so it can use no name from outside itself.
        boostDocument: (id: string): number => {
          if (/\/api\/[^/]*$/.test(id)) return 0.1;
          return /\/figures\/[^/]*$/.test(id) ? 0.4 : 1;
        },
      },
    },
  },
};
