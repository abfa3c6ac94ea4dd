import { type Ai, parametersOf, type ParameterValues, type Rectangle } from '../../index.js'
import { amount, boundsOf, count, inset } from '../support.js'

export const CAT = 1
export const MOUSE = 2

export const parameters = {
  cats: count(1, 'Number of cats', 20_000),
  mice: count(8, 'Number of mice'),
  catWanderSpeed: amount(105, 1, 1000, 'Speed of a cat that has seen nothing'),
  catChaseSpeed: amount(185, 1, 1000, 'Speed of a chasing cat'),
  catSeekSpeed: amount(140, 1, 1000, 'Speed of a cat going to where it last saw a mouse'),
  catSight: amount(420, 0, 2000, 'How far a cat sees'),
  catFov: amount(4.4, 0, 6.3, "A cat's field of view, in radians"),
  mouseWanderSpeed: amount(55, 1, 1000, 'Speed of a calm mouse'),
  mouseEvadeSpeed: amount(115, 1, 1000, 'Speed of a frightened mouse'),
  mouseSight: amount(170, 0, 2000, 'How far a mouse sees'),
  mouseFov: amount(4.7, 0, 6.3, "A mouse's field of view, in radians"),
  domainMargin: amount(40, 0, 250, "Width of the strip round the arena's edge that cats keep out of"),
  patience: amount(2, 0, 60, 'Seconds that a cat waits for a mouse that is outside its domain'),
  sulk: amount(3, 0, 60, 'Seconds for which it then ignores mice out there'),
  seekLimit: amount(6, 0, 60, 'Seconds after which a cat gives up a seek'),
  noticeDelay: amount(0.5, 0, 10, 'Seconds until a chased mouse gets AFTER_YOU'),
  mealTime: amount(2, 0, 60, 'Seconds from a kill until NEXT_MOUSE'),
  hideDistance: amount(100, 0, 2000, 'A mouse hides from a cat that is farther than this, and evades a nearer one'),
  safeDelay: amount(1, 0, 60, 'Seconds out of sight until SAFE_HERE'),
  removalDelay: amount(0.5, 0, 60, 'Seconds until a dead mouse is removed'),
} as const

export function rules(ai: Ai): ParameterValues<typeof parameters> {
  return parametersOf(ai, parameters)
}

/** The part of the arena that cats keep to. */
export function domainOf(ai: Ai): Rectangle {
  const arena = boundsOf(ai)
  return inset(arena, Math.min(rules(ai).domainMargin, 0.45 * Math.min(arena.width, arena.height)))
}
