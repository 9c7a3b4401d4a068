import { type EngineName, networkEngine } from '@ghostline/twin';
import { forwardSpeed } from '../sim/car.js';
import { stationAt } from '../track/track.js';
import { BEHAVIOUR, PHYSICS, type RaceStep, RULES } from './encodings.js';
import { EXACT, type RaceEngine, type RaceModel } from './state.js';
import shipped from './weights.json' with { type: 'json' };

export { TICK_RATE } from '../sim/ticks.js';
export type { Driven, RaceModel } from './state.js';

/** In m/s. */
const WALKING_PACE = 1;

/** The bots never park, reverse or go the wrong way, so the network would drive off with a player who does. */
function isRacing({ next: { behaviour, physics, rules }, world }: RaceStep): boolean {
  const facesForward = Math.cos(physics.heading - stationAt(world.track, rules.distance).heading) > 0;
  return facesForward && (behaviour.controls.throttle > 0 || forwardSpeed(physics) > WALKING_PACE);
}

function driverFrom(weights: unknown): RaceEngine<'behaviour'> {
  const network = networkEngine(BEHAVIOUR, weights);
  return { ...network, predict: (step) => (isRacing(step) ? network.predict(step) : undefined) };
}

/**
 * The race's twin, with networks as the engines named. Otherwise the last input is repeated, and physics and rules are
 * the race's own code. The default is the mix that measures best.
 */
export function createRaceModel(
  networks: readonly EngineName[] = ['behaviour'],
  weights: Record<EngineName, unknown> = shipped,
): RaceModel {
  return {
    ...EXACT,
    behaviour: networks.includes('behaviour') ? driverFrom(weights.behaviour) : undefined,
    physics: networks.includes('physics') ? networkEngine(PHYSICS, weights.physics, EXACT.physics) : EXACT.physics,
    rules: networks.includes('rules') ? networkEngine(RULES, weights.rules, EXACT.rules) : EXACT.rules,
  };
}
