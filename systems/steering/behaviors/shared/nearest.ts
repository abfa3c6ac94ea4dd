import type { Columns } from '../../../../components/columns.js'
import { Flag } from '../../../../components/flags.js'
import type { InstalledBehavior, SteeringSystem } from '../../steering.js'
import { isOn } from '../../switches/bits.js'

/** What a behaviour needs to keep to the nearest agent in view. `nearestOf` holds the kinds, or 0 for a fixed target. */
type Fields = { target: 'ref'; nearestOf: 'i32' }

/** For a behaviour that has just been switched on. */
export function keepToNearest({ store }: InstalledBehavior, entity: number, kinds: number): void {
  if (entity !== 0) (store.columns as unknown as Columns<Fields>).nearestOf[entity] = kinds
}

/** Points the users that keep to the nearest at whoever that is now. `onChange` is called before one of them gets another target. */
export function retarget<Own extends Fields>(
  steering: SteeringSystem,
  behavior: InstalledBehavior<Own>,
  onChange: (steering: SteeringSystem, entity: number, columns: Columns<Own>) => void,
): void {
  const columns = behavior.store.columns as unknown as Columns<Own> & Columns<Fields>
  const { sight } = steering
  if (!sight) return
  const { entities, length: count } = steering.roster.active
  const { nearest, seenKinds } = sight.Perception
  const remembered = steering.targets.target
  const { target, nearestOf } = columns
  for (let index = 0; index < count; index++) {
    const entity = entities[index]
    const kinds = nearestOf[entity]
    if (kinds === 0 || !isOn(behavior, entity) || steering.Body.flags[entity] & Flag.Asleep) continue
    const ref = (seenKinds[entity] & ~kinds) === 0 ? nearest[entity] : sight.nearestSeen(entity, kinds)
    if (ref !== target[entity]) onChange(steering, entity, columns)
    target[entity] = remembered[entity] = ref
  }
}
