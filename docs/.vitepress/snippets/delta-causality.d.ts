declare const myId: string;
