// Made by `npm run train:convergence`.
export const ADAPTIVE_CONSTANTS = {
  stiffness: [2.49, -0.49, 0.41, 0.13, -0.1, -0.43, -0.09, 0.11, 0.1],
  peakPull: [1.76, -0.19, 1.94, -0.06, 0.13],
  softening: [1.19, 0.18],
  damping: [0.73, 0.04, -0.09, 0.05],
  snap: [0.28, -0.25, 0.75, -0.04, 0.03, -0.01],
};
