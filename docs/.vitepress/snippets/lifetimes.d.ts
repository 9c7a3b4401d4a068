declare const player: import('@ghostline/core').LocalPlayer<unknown, unknown>;
