import type { Point } from '../../components/body.js'
import type { Columns } from '../../components/columns.js'
import {
  attentionSchema,
  deafnessSchema,
  memorySchema,
  perceptionSchema,
  stealthSchema,
  suspicionSchema,
} from '../../components/perception.js'
import { type Agents, type Core, Signals, type Store } from '../core/index.js'
import { Grid, type SortKernels } from '../grid/index.js'
import { Block, type Kernels } from '../kernels/index.js'
import { A_FRACTION, Probe, ScratchPoint } from '../math/index.js'
import type { Space } from '../obstacles/index.js'

/** See `assembly/` for what each does. */
export interface PerceptionKernels extends SortKernels {
  listObservers(rosterLength: number, tick: number, slots: number): number
  setVeiled(isVeiled: number): void
  lookAll(kind: number, observers: number, cellSize: number, visibility: number): void
  followUpAll(observers: number): void
}

/** The sounds that the next perception pass will hear: x, y, range, strength and source for each. */
const soundsSchema = {
  sounds: 'list',
  /** Their floors, up to the last that is not 0. */
  soundFloors: 'list',
} as const
const memoryFloorSchema = { floor: 'i32' } as const

/** What is being sensed. Functions take it as an argument and write their answers to it, because V8 boxes a fraction that crosses a call. */
export class Stimulus {
  distance = A_FRACTION
  strength = A_FRACTION
  visibility = A_FRACTION
  /** How far the observer can see this one. */
  range = A_FRACTION
}

/** The perception system's state, and what it depends on. */
export interface Senses extends Agents {
  readonly Perception: Columns<typeof perceptionSchema>
  readonly memory: Store<typeof memorySchema>
  /** It is allocated in a world that has floors. */
  readonly memoryFloors: Store<typeof memoryFloorSchema>
  readonly attention: Store<typeof attentionSchema>
  readonly suspicion: Store<typeof suspicionSchema>
  /** It is allocated with the first agent that has a visibility or sees edges. */
  readonly stealth: Store<typeof stealthSchema>
  readonly deafness: Store<typeof deafnessSchema>
  readonly saved: Columns<typeof soundsSchema>
  /** The rest is scratch, which the passes hand to the functions that they call. */
  readonly stimulus: Stimulus
  readonly probe: Probe
  readonly ground: Probe
  readonly place: Point
  readonly body: Probe
  /** The square of the distance that the look under way has covered. */
  readonly ring: { innerSquared: number }
  readonly fan: { x: number; y: number; cosine: number }
  /** In the look under way, the most by which anybody's visibility and radius can extend a range. */
  readonly extension: { isPlain: boolean; visibility: number; radius: number }
  /** In this tick, the kinds that somebody has and that somebody looks for. */
  soughtKinds: number
  /** In this tick, everybody's flags combined. */
  allFlags: number

  readonly space: Space
  readonly grid: Grid
  readonly kernels: Kernels<PerceptionKernels>
  readonly signals: Signals
}

const PERCEPTION_BLOCKS = {
  range: Block.Range,
  coneCosine: Block.ConeCosine,
  watches: Block.Watches,
  seenKinds: Block.SeenKinds,
  nearest: Block.Nearest,
  memoryTicks: Block.MemoryTicks,
  target: Block.Target,
  notices: Block.Notices,
  senseEvery: Block.SenseEvery,
}

const MEMORY_BLOCKS = {
  who: Block.SlotWho,
  x: Block.SlotX,
  y: Block.SlotY,
  tick: Block.SlotTick,
  strength: Block.SlotStrength,
  marks: Block.SlotMarks,
}

export function createSenses(
  { stores, agents, signals }: Core,
  dependencies: Pick<Senses, 'space' | 'grid' | 'kernels'>,
  memorySlots: number,
): Senses {
  return {
    ...agents,
    ...dependencies,
    signals,
    Perception: stores.add('Perception', perceptionSchema, { blocks: PERCEPTION_BLOCKS }).columns,
    memory: stores.add('memory', memorySchema, { lazy: true, width: memorySlots, blocks: MEMORY_BLOCKS }),
    memoryFloors: stores.add('memory', memoryFloorSchema, { lazy: true, width: memorySlots }),
    suspicion: stores.add('suspicion', suspicionSchema, { lazy: true }),
    attention: stores.add('attention', attentionSchema, { lazy: true }),
    saved: stores.add('world', soundsSchema, { single: true }).columns,
    stealth: stores.add('Perception', stealthSchema, { lazy: true }),
    deafness: stores.add('Perception', deafnessSchema, { lazy: true }),
    stimulus: new Stimulus(),
    probe: new Probe(),
    ground: new Probe(),
    ring: { innerSquared: A_FRACTION },
    place: new ScratchPoint(),
    body: new Probe(),
    fan: { cosine: A_FRACTION, x: A_FRACTION, y: A_FRACTION },
    extension: { isPlain: true, visibility: A_FRACTION, radius: A_FRACTION },
    soughtKinds: 0,
    allFlags: 0,
  }
}
