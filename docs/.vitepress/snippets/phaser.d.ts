declare const collideWithTilemap: typeof import('@ghostline/phaser').collideWithTilemap;
declare const courseFromCurve: typeof import('@ghostline/phaser').courseFromCurve;
declare const courseFromTiled: typeof import('@ghostline/phaser').courseFromTiled;
declare const GhostsHelper: typeof import('@ghostline/phaser').GhostsHelper;
declare const points: Phaser.Math.Vector2[];
declare const layer: Phaser.Tilemaps.TilemapLayer;
