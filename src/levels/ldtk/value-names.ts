import { checkList } from '../../../systems/checks.js'
import { hintsAtWall, isWallName } from '../wall-rules.js'
import type { LdtkLayerDefinition } from './model.js'

/** In a collision layer, a value with one of these words in its name is no wall. */
const PASSABLE_WORDS = new Set(
  `ladder water lava acid mud swamp ice grass bush floor path road bridge stair rope vine climb platform oneway door
   spike hazard trigger spawn air empty none walkable passable shadow`.split(/\s+/),
)

/** These are not sure to be walls, but to leave one open beside a plain wall is worth a warning. */
const HARD_WORDS = new Set(
  'stone rock brick dirt tree fence crate box pillar column cliff building furniture'.split(' '),
)

function wordsOf(name: string): string[] {
  const words =
    name
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[a-z]+/g) ?? []
  return [...words, words.join('')].flatMap((word) => [word, word.replace(/s$/, ''), word.replace(/es$/, '')])
}

/** The last word says what a thing is: `ice_wall` is a wall, and `wall_ladder` is not. */
export function endsInWall(name: string): boolean {
  return (
    !/^(no|non|not)[^a-z]/.test(name) &&
    (isWallName(name) || isWallName(/[A-Z]?[a-z]+(?=[\d_]*$)/.exec(name)?.[0] ?? ''))
  )
}

/** An IntGrid value's name, and its group's. */
export function namesOf({ intGridValues = [], intGridValuesGroups = [] }: LdtkLayerDefinition): Map<number, string[]> {
  return new Map(
    checkList('intGridValues', intGridValues).map((value, index) => {
      const group = checkList('intGridValuesGroups', intGridValuesGroups).find(
        (other) => other?.uid === value?.groupUid,
      )
      return [
        value?.value ?? index + 1,
        [value?.identifier, group?.identifier].flatMap((name) => (name ? String(name) : [])),
      ]
    }),
  )
}

export function soundsPassable(name: string): boolean {
  return wordsOf(name).some((word) => PASSABLE_WORDS.has(word))
}

export function soundsHard(name: string): boolean {
  return hintsAtWall(name) || wordsOf(name).some((word) => HARD_WORDS.has(word))
}
