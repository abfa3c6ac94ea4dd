import { Flag } from '../../components/flags.js'
import { clearRow, type Feature, livingEntities, setFlag, useStore } from '../core/index.js'
import { updateAttention } from './attention.js'
import { hearSounds } from './hearing.js'
import { memoriesOf, type Memory } from './memory.js'
import { applyPerception, checkPerception, checkThresholds, type PerceptionOptions } from './options.js'
import type { Senses } from './senses.js'
import { lookForKind } from './sight.js'
import { followUpAll, listObservers } from './tracking.js'

export interface SensesInspection {
  readonly memories: Memory[]
}

function lookAround(senses: Senses): void {
  const { kernels, space } = senses
  let simd = kernels.begin()
  if (simd && !space.levelCopy.write(space.terrain.geometry)) simd = undefined
  const observers = simd
    ? simd.listObservers(senses.roster.length, senses.clock.tick, senses.memory.width)
    : listObservers(senses)
  for (let kinds = simd ? kernels.workspace.integers[0] : senses.soughtKinds; kinds !== 0; kinds &= kinds - 1)
    lookForKind(senses, simd, kinds & -kinds, observers)
  if (simd) {
    kernels.copyRefTable()
    simd.followUpAll(observers)
  } else followUpAll(senses, observers)
}

function stopSensing(senses: Senses, entity: number): void {
  setFlag(senses, entity, Flag.Senses | Flag.Alert, false)
  for (const column of Object.values(senses.Perception)) column[entity] = 0
  clearRow(senses.memory, entity)
  clearRow(senses.attention, entity)
}

export function perceptionFeature(senses: Senses): Feature<{ perception?: PerceptionOptions }> {
  return {
    name: 'perception',
    run() {
      // The memory is allocated with the first agent that senses.
      if (senses.memory.rows === 0) {
        senses.saved.sounds[0] = undefined
        return
      }
      lookAround(senses)
      updateAttention(senses)
      hearSounds(senses)
    },
    options: { perception: checkPerception },
    check: (entity, { perception }) => checkThresholds(senses, entity, perception?.attention),
    configure: (entity, { perception }) => perception && applyPerception(senses, entity, perception),
    membership: { component: senses.Perception, flag: Flag.Senses, letGo: (entity) => stopSensing(senses, entity) },
    onRestore() {
      // A memory that was all zeros is absent from the snapshot.
      if (livingEntities(senses.roster).some((entity) => senses.Body.flags[entity] & Flag.Senses))
        useStore(senses.memory)
    },
    inspect: (entity): SensesInspection => ({ memories: memoriesOf(senses, entity) }),
  }
}
