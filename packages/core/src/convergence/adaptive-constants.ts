// Made by `npm run train:convergence`.
export const ADAPTIVE_CONSTANTS = {
  effort: [1.6, 0.4, 0.8, 0, 0.1],
  peakEffort: [1.8, 0, 0.4, 0, 0],
  softest: [1.8, -0.6, 0.2, 0, 0],
  damping: [0.8, -0.1, 0, 0, 0],
  snap: [-0.3, -0.3, 0.4, 0.8, 0],
};
