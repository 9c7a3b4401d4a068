// Made by `npm run train:convergence`.
export const ADAPTIVE_CONSTANTS = {
  effort: [1.8, 0.3, 0.2, 0, 0],
  peakEffort: [1.6, -0.5, 1.8, -0.3, 0],
  softest: [2.25, -0.4, 0.45, -0.05, -0.06],
  damping: [0.75, 0, -0.05, 0.05, -0.04],
  snap: [-0.1, -0.2, 0.5, -0.15, 0.08],
};
