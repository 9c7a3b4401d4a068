declare const points: Vec3[];
declare const nextCourse: typeof course;
declare const car: { position: Vec3; velocity: Vec3 };
