interface GameEvents {
  quiet: [signal: unknown];
}
declare const now: number;
declare const state: GameState;
declare const entities: import('@ghostline/power').Entity[];
declare const attacker: { id: string };
declare const victim: { id: string };
declare const isAnyKeyDown: boolean;
declare const hasFired: boolean;
