declare const interpolation: typeof import('@ghostline/core').interpolation;
declare const arrivedAt: number;
declare const drawTime: number;
