import type { Columns, Ref } from '../../../components/columns.js'
import { checkOneOf, checkPositive } from '../../checks.js'
import { cosine, sine } from '../../math/index.js'
import { listMembers } from '../members.js'
import type { Behavior } from '../steering.js'
import { checkPath, flattenPath } from './follow-path.js'
import { keepOffset, offsetSchema } from './offset-pursuit.js'
import { checkTarget, priority } from './shared/motion.js'
import type { FormationOptions } from './shared/options.js'

/** `slot` counts from 1; 0 means that it has none yet. */
const schema = { ...offsetSchema, shape: 'u8', spacing: 'f32', slots: 'list', slot: 'i32' } as const
const SHAPES = ['line', 'wedge', 'circle']
const WEDGE = 1
const CIRCLE = 2

function placeInSlot(columns: Columns<typeof schema>, entity: number, members: number): void {
  const index = columns.slot[entity] - 1
  const spacing = columns.spacing[entity]
  const slots = columns.slots[entity]
  if (slots?.length) {
    // Members beyond the last slot queue up behind it.
    const at = Math.min(index * 2, slots.length - 2)
    columns.x[entity] = slots[at] - (index - at / 2) * spacing
    columns.y[entity] = slots[at + 1]
  } else if (columns.shape[entity] === CIRCLE) {
    const radius = spacing * Math.max(1, members / 6)
    columns.x[entity] = radius * cosine((2 * Math.PI * index) / members)
    columns.y[entity] = radius * sine((2 * Math.PI * index) / members)
  } else {
    const out = ((index >> 1) + 1) * spacing
    columns.x[entity] = columns.shape[entity] === WEDGE ? -out : 0
    columns.y[entity] = index & 1 ? -out : out
  }
}

/** Members keep their slots. Those with none, or one beyond the group's size, fill the gaps. */
function assignSlots(columns: Columns<typeof schema>, members: readonly number[]): void {
  const taken = new Set<number>()
  const unplaced = members.filter((entity) => {
    const slot = columns.slot[entity]
    return slot === 0 || slot > members.length || taken.size === taken.add(slot).size
  })
  let free = 0
  for (const entity of unplaced) {
    while (taken.has(++free));
    columns.slot[entity] = free
  }
  for (const entity of members) placeInSlot(columns, entity, members.length)
}

/** Offset pursuit with the offsets shared out among everybody who follows the same leader. */
export const joinFormation: Behavior<typeof schema, Ref, FormationOptions> = {
  name: 'joinFormation',
  priority: priority.goal,
  schema,
  takesArgument: true,
  hasGoal: true,
  order: { repeats: (_steering, entity, columns, leader) => columns.leader[entity] === leader },
  options: ['shape', 'spacing'],
  check(steering, leader, { shape = 'wedge', spacing }) {
    checkTarget(steering, leader)
    if (typeof shape === 'string') checkOneOf('shape', shape, SHAPES)
    else checkPath(steering, shape, 1)
    if (spacing !== undefined) checkPositive('spacing', spacing)
  },
  set(steering, entity, columns, leader, { shape = 'wedge', spacing }) {
    if (columns.leader[entity] !== leader) columns.slot[entity] = 0
    columns.leader[entity] = leader
    columns.shape[entity] = typeof shape === 'string' ? SHAPES.indexOf(shape) : 0
    columns.slots[entity] = typeof shape === 'string' ? undefined : flattenPath(shape)
    columns.spacing[entity] = spacing ?? 4 * steering.Body.radius[entity]
  },
  runAll(steering, { bit, store }) {
    const groups = new Map<number, number[]>()
    const { members: all, memberCount } = listMembers(steering)
    for (const entity of all.subarray(0, memberCount)) {
      if (!(steering.Steering.active[entity] & bit)) continue
      const leader = store.columns.leader[entity]
      if (groups.get(leader)?.push(entity) === undefined) groups.set(leader, [entity])
    }
    for (const members of groups.values()) assignSlots(store.columns, members)
  },
  steer: keepOffset,
}
