declare const client: import('@ghostline/race-kit').RaceClient;
declare const ghosts: import('@ghostline/three').Ghosts;
declare function draw(truePositions: boolean, debugLines: boolean): void;
