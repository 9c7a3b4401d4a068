export type { Driver } from './bots/bot.js';
export { createBot } from './bots/bot.js';
export type { BotKind, Mistake, Style } from './bots/kinds.js';
export { BOT_KINDS } from './bots/kinds.js';
export type { BotLaps, BotLapsOptions, Frame } from './bots/record.js';
export { recordBotLaps } from './bots/record.js';
export type { BatterySaver } from './client/battery-saver.js';
export { createRaceClient } from './client/client.js';
export type { Savings } from './client/savings.js';
export { socketUrl } from './client/socket-url.js';
export type {
  CarData,
  CarInfo,
  CarSnapshot,
  ConnectionStatus,
  ErrorMeans,
  ErrorReport,
  LinkConditions,
  NetworkStats,
  OwnCar,
  RaceClient,
  RaceClientOptions,
  RaceEvents,
  RaceView,
  SocketLike,
  Standing,
  TruePose,
} from './client/types.js';
export type { Placement, Point } from './math.js';
export type { SeeThroughReason } from './protocol/messages.js';
export type { Random } from './random.js';
export { seededRandom } from './random.js';
export type { Car } from './sim/car.js';
export type { Controls } from './sim/controls.js';
export type { Racer, Rules } from './sim/racer.js';
export { createRacer, stepRacer } from './sim/racer.js';
export { TICK_MS } from './sim/ticks.js';
export type { ToWorld } from './start/index.js';
export { botRoutes, standingStart } from './start/index.js';
export type { Dressing, KerbBlock, Prop } from './track/dressing.js';
export { dressTrack } from './track/dressing.js';
export type { TrackId } from './track/layouts.js';
export { TRACK_IDS } from './track/layouts.js';
export type { Station, Track } from './track/track.js';
export { getTrack } from './track/track.js';
