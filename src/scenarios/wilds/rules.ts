import { type Ai, defineExtension, parametersOf, type ParameterValues } from '../../index.js'
import { amount, count } from '../support.js'

export const RAMBLER = 1
export const HARE = 2
export const FOX = 4
export const RADIUS = 8
/** Animals are awake within this distance of the rambler. */
export const AWAKE_WITHIN = 1500

export const parameters = {
  agents: count(5000, 'Number of animals'),
  awake: count(1000, 'About how many of them are awake', 5000, 1),
  takeover: amount(15, 0, 600, 'Seconds without input before the scripted rambler takes over'),
}

export function rules(ai: Ai): ParameterValues<typeof parameters> {
  return parametersOf(ai, parameters)
}

/** The side of the square round the rambler in which the animals are. Its edge is never in sight. */
export function rangeOf(ai: Ai): number {
  const { agents, awake } = rules(ai)
  return AWAKE_WITHIN * Math.max(2.2, Math.sqrt((Math.PI * agents) / awake))
}

export const game = defineExtension({
  name: 'wilds',
  worldData: {
    rambler: 'ref',
    /** The column and the row of each chunk that is in the level. */
    chunks: 'list',
    chunksLoaded: 'i32',
    /** The Ref of the animal that was last checked for having been left behind. */
    checked: 'i32',
    /** The tick until which a person, and not the script, is walking. */
    walksUntil: 'i32',
  },
})
