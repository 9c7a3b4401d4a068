export interface Place {
  x: number;
  y: number;
}

export type ToServer = { type: 'ping'; sentAt: number } | ({ type: 'move'; time: number } & Place);

export type ToClient =
  | { type: 'pong'; sentAt: number; time: number }
  | ({ type: 'move'; id: string; time: number } & Place)
  | { type: 'leave'; id: string };
