// The quick starts' `network.ts`, which start/install.md prints.
export declare const LATENCY: number;
export declare function onState(listener: (state: { id: string; time: number; x: number; y: number }) => void): void;
