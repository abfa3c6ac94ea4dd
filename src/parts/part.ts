import type { Steerers } from '../../systems/steering/index.js'
import type { Assembly, BuiltInPart, Systems } from '../simulation/simulation.js'

declare const brings: unique symbol

/** One of the systems that `composeAi` puts together. `Names` are those of all that it brings in. */
export interface Part<Names extends string = string> {
  /** What errors, and an extension's `needs`, call the part. */
  readonly name: string
  /** It exists in the types alone. */
  readonly [brings]?: Names
}

/** @internal Hides a part's insides from the types that users see. */
export function offer<Names extends string>(part: BuiltInPart): Part<Names> {
  return part
}

/** @internal */
export function needing(...parts: Part[]): BuiltInPart[] {
  return parts as BuiltInPart[]
}

/** @internal For `install`: the systems that a part's `needs` have brought in. */
export function systemsOf({ present }: Assembly): Systems {
  return present as Systems
}

/** @internal The column of whom each agent is after. It is Perception's, and a world without that part keeps it under the same name. */
export function targetsOf({ stores }: Assembly): Steerers['targets'] {
  const store = stores.all.find(({ name, schema }) => name === 'Perception' && 'target' in schema)
  return (store ?? stores.add('Perception', { target: 'ref' })).columns as Steerers['targets']
}
