import type { DefaultTheme } from 'vitepress';

export const search: DefaultTheme.Config['search'] = {
  provider: 'local',
  options: {
    _render: (source, env, markdown) => markdown.render(source, Object.assign(env, { isForSearch: true })),
    miniSearch: {
      searchOptions: {
        // The API has a heading for every name, and the benchmarks repeat theirs in every row, so both would crowd out
        // the guides. VitePress sends this function to the browser as text, so it can use no name from outside itself.
        boostDocument: (id: string, term: string, fields?: Record<string, unknown>): number => {
          // Whoever types a name such as createRemotes does want its entry.
          const isNamed = id.endsWith(`#${term}`) && /[a-z][A-Z]/.test(String(fields?.title));
          if (/\/api\/[^/]*$/.test(id)) return isNamed ? 0.5 : 0.1;
          return /\/figures\/[^/]*$/.test(id) ? 0.4 : 1;
        },
      },
    },
  },
};
