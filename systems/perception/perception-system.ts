import type { Ref } from '../../components/columns.js'
import { Flag } from '../../components/flags.js'
import { checkNotNegative } from '../checks.js'
import { clearRow, type Feature, setFlag } from '../core/index.js'
import { Nearby } from '../grid/index.js'
import { Block, Hindrance, Pass, Result } from '../kernels/index.js'
import { updateAttention } from './attention.js'
import { hearSounds } from './hearing.js'
import type { Memory } from './memory.js'
import {
  applyPerception,
  applyVisibility,
  checkPerception,
  checkThresholds,
  type PerceptionOptions,
} from './options.js'
import type { Senses } from './senses.js'
import { lookForKind } from './sight.js'
import { catchUpAfterSleep, extendReach, isConspicuous } from './sleeping.js'
import { writeVisibilities } from './stealth.js'
import { updateSuspicion } from './suspicion.js'
import { followUpAll, listObservers } from './tracking.js'

export interface SensesInspection {
  /** The sightings and sounds that it remembers. */
  readonly memories: Memory[]
  /** It is missing while the agent suspects nobody. */
  readonly suspects?: {
    /** The agent that it suspects. */
    ref: Ref
    /** How far it suspects that one, from 0 to 1. */
    level: number
  }[]
}

/** The kernels know only sight between centres. Returns how many observers have that. No look depends on another, so their order is free. */
function putEdgeSeersLast({ kernels, Body }: Senses, observers: number): number {
  const { integers, starts } = kernels.workspace
  const first = starts[Block.Observers]
  let plain = 0
  for (let at = first; at < first + observers; at++) {
    const entity = integers[at]
    if (Body.flags[entity] & Flag.SeesEdges) continue
    integers[at] = integers[first + plain]
    integers[first + plain++] = entity
  }
  return plain
}

function lookAround(senses: Senses): void {
  const { kernels, space } = senses

  let simd = kernels.begin()
  const hindrance = space.floors.areInUse
    ? Hindrance.Floors
    : space.blocksSight
      ? Hindrance.HostsSight
      : Hindrance.LargeLevel
  if (simd && (hindrance !== Hindrance.LargeLevel || !space.levelCopy.write(space.terrain.geometry))) simd = undefined
  const observers = simd
    ? simd.listObservers(senses.roster.active.length, senses.clock.tick, senses.memory.width)
    : listObservers(senses)
  const { integers } = kernels.workspace
  const allFlags = simd ? integers[Result.SightFlags] : senses.allFlags
  senses.extension.isPlain =
    !(allFlags & (Flag.Veiled | Flag.SeesEdges)) && space.terrain.veilingZones.areas.length === 0
  if (!senses.extension.isPlain) writeVisibilities(senses)
  simd?.setVeiled(+!senses.extension.isPlain)
  const byKernel = !simd ? 0 : allFlags & Flag.SeesEdges ? putEdgeSeersLast(senses, observers) : observers
  kernels.note(Pass.Sight, simd, observers, observers - byKernel, simd ? Hindrance.Edges : hindrance)
  for (let kinds = simd ? integers[Result.SoughtKinds] : senses.soughtKinds; kinds !== 0; kinds &= kinds - 1)
    lookForKind(senses, simd, kinds & -kinds, byKernel, observers)
  if (simd) kernels.shareRefTable()
  simd?.followUpAll(byKernel)
  followUpAll(senses, byKernel, observers)
}

function stopSensing(senses: Senses, entity: number): void {
  setFlag(senses, entity, Flag.Senses | Flag.Alert | Flag.SeesEdges, false)
  for (const column of Object.values(senses.Perception)) column[entity] = 0
  clearRow(senses.memory, entity)
  clearRow(senses.memoryFloors, entity)
  clearRow(senses.attention, entity)
  clearRow(senses.suspicion, entity)
  clearRow(senses.deafness, entity)
}

export function perceptionFeature(
  senses: Senses,
  nearby: Nearby,
): Feature<{ perception?: PerceptionOptions; visibility?: number }> {
  return {
    name: 'perception',
    run() {
      // The memory is allocated with the first agent that senses.
      if (senses.memory.rows === 0) {
        senses.saved.sounds[0] = senses.saved.soundFloors[0] = undefined
        return
      }
      lookAround(senses)
      updateAttention(senses)
      updateSuspicion(senses, nearby)
      hearSounds(senses)
    },
    onWake: (entity, ticks) => catchUpAfterSleep(senses, entity, ticks),
    extendReach: (reaches) => extendReach(senses, reaches),
    isConspicuous: (entity) => isConspicuous(senses, entity),
    options: { perception: checkPerception, visibility: checkNotNegative },
    check: (entity, { perception }) => checkThresholds(senses, entity, perception?.attention),
    configure(entity, { perception, visibility }) {
      if (perception) applyPerception(senses, entity, perception)
      if (visibility !== undefined) applyVisibility(senses, entity, visibility)
    },
    membership: { component: senses.Perception, flag: Flag.Senses, letGo: (entity) => stopSensing(senses, entity) },
  }
}
