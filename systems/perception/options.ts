import { Flag } from '../../components/flags.js'
import {
  checkGroup,
  checkInteger,
  checkInterval,
  checkKinds,
  checkNotNegative,
  checkNumber,
  type Checks,
  checkType,
  refuse,
} from '../checks.js'
import { ANY_DIRECTION, assignColumns, setFlag, toTicks, useStore } from '../core/index.js'
import { cosine } from '../math/index.js'
import { hasAttention } from './attention.js'
import type { Senses } from './senses.js'
import type { SuspicionOptions } from './suspicion.js'
import { applySuspicion, checkSuspicion } from './suspicion.js'

/** The meter runs from 0 to 1. */
export interface AttentionOptions {
  /** Rise a second while anybody that it watches is in view. Default 1. */
  sightRate?: number
  /** Rise for a sound heard at strength 1. Default 1. */
  soundGain?: number
  /** Fall a second otherwise. Default 0.1. */
  decayRate?: number
  /** The level above which the agent becomes `alert`. Default 0.5. */
  alertAbove?: number
  /** The level below which an alert agent stops being `alert`. Default 0.2. */
  calmBelow?: number
  /** From this level the meter does not fall until `angrySeconds` after the last annoyance. Default 0.95. */
  angryAbove?: number
  /** For how many seconds after the last annoyance an angry agent's meter does not fall. Default 5. */
  angrySeconds?: number
}

/** What an agent can see and hear, and how long it remembers that. */
export interface PerceptionOptions {
  /** How far it sees, between centres, in world units. Default: 25 radii. */
  range?: number
  /** The whole cone, in radians. Default: all round. */
  fov?: number
  /** The kinds that it looks for, as bits. Default: all. */
  watches?: number
  /** How many of each kind one look records, nearest first. Default 4. */
  notices?: number
  /** For how many seconds it remembers a sighting or a sound. Default 3. */
  memorySeconds?: number
  /** Multiplies the range of every sound; 0 is deaf. Default 1. */
  hearing?: number
  /** The kinds whose sounds it hears, as bits. A sound that no living agent made is heard in any case. Default: all. */
  hears?: number
  /** With true it sees another if any part of that one's body is in view, and not only its centre. Default false. */
  edges?: boolean
  /** Look on every Nth tick only. Default 1. */
  senseEvery?: number
  /**
   * Gives it a meter that rises with what it sees and hears, and makes it `alert`. `{}` takes the defaults. Default:
   * no meter.
   */
  attention?: AttentionOptions
  /** An agent with `attention` has this too, at the same rates. */
  suspicion?: SuspicionOptions
}

const DEFAULT_RANGE_IN_RADII = 25
const DEFAULT_NOTICES = 4
const DEFAULT_MEMORY_SECONDS = 3
const DEFAULT_METER = { sightRate: 1, soundGain: 1, decayRate: 0.1, alertAbove: 0.5, angryAbove: 0.95 }
const DEFAULT_ANGRY_SECONDS = 5
/** By default an agent calms down below this share of `alertAbove`. */
const CALM_SHARE = 0.4
/** People write a full turn as 6.28 or 6.3 too, so anything between these two is one. */
const FULL_TURN = { from: 6.28, to: 6.3 }

export const checkPerception = checkGroup({
  range: (name, value) => value === Infinity || checkNotNegative(name, value),
  fov: (name, value) => checkNumber(`${name} (in radians)`, value, 0, FULL_TURN.to),
  watches: checkKinds,
  notices: (name, value) => checkInteger(name, value, 1, 64),
  memorySeconds: checkNotNegative,
  hearing: checkNotNegative,
  hears: checkKinds,
  edges: (name, value) => checkType(name, value, 'boolean'),
  senseEvery: checkInterval,
  suspicion: checkSuspicion,
  attention: checkGroup({
    sightRate: checkNotNegative,
    soundGain: checkNotNegative,
    decayRate: checkNotNegative,
    alertAbove: (name, value) => checkNumber(name, value, 0.001, 0.999),
    calmBelow: (name, value) => checkNumber(name, value, 0, 1),
    angryAbove: checkNotNegative,
    angrySeconds: checkNotNegative,
  } satisfies Checks<AttentionOptions>),
} satisfies Checks<PerceptionOptions>)

/** Checks `calmBelow` against the `alertAbove` that will be in force. */
export function checkThresholds(senses: Senses, entity: number, options: AttentionOptions | undefined): void {
  if (options?.calmBelow === undefined) return
  const current = hasAttention(senses, entity) ? senses.attention.columns.alertAbove[entity] : DEFAULT_METER.alertAbove
  if (Math.fround(options.calmBelow) > Math.fround(options.alertAbove ?? current))
    refuse('perception.attention.calmBelow', 'no higher than alertAbove', options.calmBelow)
}

function applyAttention(senses: Senses, entity: number, { angrySeconds, ...levels }: AttentionOptions): void {
  const meter = useStore(senses.attention)
  if (!hasAttention(senses, entity)) {
    assignColumns(meter, entity, {
      ...DEFAULT_METER,
      calmBelow: CALM_SHARE * (levels.alertAbove ?? DEFAULT_METER.alertAbove),
      angryTicks: toTicks(senses.clock, DEFAULT_ANGRY_SECONDS),
    })
  }
  assignColumns(meter, entity, { ...levels, angryTicks: angrySeconds && toTicks(senses.clock, angrySeconds) })
  // A lowered `alertAbove` takes `calmBelow` down with it, or the agent would turn alert and calm by turns.
  if (meter.calmBelow[entity] > meter.alertAbove[entity])
    meter.calmBelow[entity] = CALM_SHARE * meter.alertAbove[entity]
}

/** An agent that did not sense before starts from the defaults. */
export function applyPerception(senses: Senses, entity: number, options: PerceptionOptions): void {
  const { fov, memorySeconds, attention, suspicion, hears, edges, ...plain } = options
  const { Perception, Body, clock } = senses
  useStore(senses.memory)
  if (!(Body.flags[entity] & Flag.Senses)) {
    assignColumns(Perception, entity, {
      range: DEFAULT_RANGE_IN_RADII * Body.radius[entity],
      coneCosine: ANY_DIRECTION,
      watches: -1,
      notices: DEFAULT_NOTICES,
      memoryTicks: toTicks(clock, DEFAULT_MEMORY_SECONDS),
      hearing: 1,
      senseEvery: 1,
    })
    Body.flags[entity] |= Flag.Senses
  }
  const coneCosine = fov === undefined ? undefined : fov > FULL_TURN.from ? ANY_DIRECTION : cosine(fov / 2)
  const memoryTicks = memorySeconds && toTicks(clock, memorySeconds)
  assignColumns(Perception, entity, { ...plain, coneCosine, memoryTicks })
  if (hears !== undefined) useStore(senses.deafness).deafTo[entity] = ~hears
  if (edges) useStore(senses.stealth)
  setFlag(senses, entity, Flag.SeesEdges, edges)
  if (attention) applyAttention(senses, entity, attention)
  if (suspicion) applySuspicion(senses, entity, suspicion)
}

export function applyVisibility(senses: Senses, entity: number, visibility: number): void {
  setFlag(senses, entity, Flag.Veiled, visibility !== 1)
  if (visibility !== 1 || senses.stealth.rows > 0)
    useStore(senses.stealth).visibility[entity] = visibility === 1 ? 0 : visibility
}
