type Bead = { speed: number; x: number };
type BeadMessages = { behaviour: number; physics: number };
declare const model: import('@ghostline/twin').Model<Bead, BeadMessages, void>;
declare const encoding: import('@ghostline/twin').Encoding<BeadMessages, void, number>;
declare const lesson: import('@ghostline/twin/train').Lesson<Bead, BeadMessages, void, 'behaviour'>;
declare const recordings: import('@ghostline/twin/train').Recording<Bead, void>[];
declare const laps: import('@ghostline/twin/train').Recording<
  import('@ghostline/core').Motion,
  import('@ghostline/core').Course
>[];
declare const hasInput: boolean;
declare const tick: number;
