import type { Saver } from '../snapshots/saver.js'
import { claimsSaver } from './claims/saving.js'
import { crowdsSaver } from './crowds/saving.js'
import { fsmSaver } from './fsm/saving/saver.js'
import { obstaclesSaver } from './obstacles/saving.js'
import { perceptionSaver } from './perception/saving.js'
import { sleepSaver } from './sleep/saving.js'
import { steeringSaver } from './steering/saving/saver.js'

/** The share of a save of each part that has one. */
export const SAVERS: readonly Saver[] = [
  fsmSaver,
  steeringSaver,
  perceptionSaver,
  obstaclesSaver,
  crowdsSaver,
  claimsSaver,
  sleepSaver,
]
