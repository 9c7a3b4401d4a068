// Made by `npm run train:convergence`.
export const ADAPTIVE_CONSTANTS = {
  usualPull: [1.7, 0.26, 0.22, 0.03, -0.03],
  peakPull: [1.65, -0.2, 1.83, -0.02, 0.06],
  leastStiffness: [1.92, -0.4, 0.52, -0.21, -0.01],
  damping: [0.76, 0.06, 0, 0.02, 0],
  snap: [-0.25, -0.09, 1.03, 0.02, -0.05],
};
