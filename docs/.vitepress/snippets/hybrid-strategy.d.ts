declare const runs: { time: number; position: Vec3 }[][];
