/** What is drawn over what. */
export const DEPTH = { ground: 0, marks: 1, ghost: 2, car: 3, ownCar: 4, dust: 5, gantry: 6 } as const;
