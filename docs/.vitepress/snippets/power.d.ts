interface GameEvents {
  quiet: [signal: unknown];
}
declare const activity: import('@ghostline/power').Activity;
declare const manager: import('@ghostline/power').ResourceManager;
