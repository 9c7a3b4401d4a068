declare const myId: string;
declare function now(): number;
