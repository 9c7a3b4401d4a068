declare const ghosts: import('@ghostline/three').Ghosts;
declare const scene: import('three').Scene;
declare const GhostsHelper: typeof import('@ghostline/three').GhostsHelper;

interface ImportMeta {
  readonly env: { DEV: boolean };
}
