import { A_BOOLEAN, A_FUNCTION, isObject, type Rule } from '../../check.js';
import type { EntityOptions } from '../../types/options.js';
import { BASIC_ENTITY_RULES } from '../options.js';

const falseOr = (method: string, takes: string): Rule => [
  (value) => value === false || (isObject(value) && typeof value[method] === 'function'),
  `false or ${takes}`,
];

export const entityRules = (): Record<keyof EntityOptions, Rule> => ({
  predictor: falseOr('createTracker', 'a predictor like routeMemory()'),
  convergence: falseOr('createBlend', 'a convergence like spring()'),
  course: falseOr('project', 'a course from createCourse()'),
  faceTravel: A_BOOLEAN,
  collide: A_FUNCTION,
  ...BASIC_ENTITY_RULES,
});
