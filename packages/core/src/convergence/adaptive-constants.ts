// Made by `npm run train:convergence`.
export const ADAPTIVE_CONSTANTS = {
  usualPull: [1.75, 0.3, 0.2, 0.2, 0],
  peakPull: [1.55, -0.3, 1.9, 0, 0],
  leastStiffness: [1.8, -0.5, 0.5, -0.4, 0],
  damping: [0.7, 0, 0, 0.1, 0],
  snap: [-0.3, -0.1, 1, -0.1, 0],
};
