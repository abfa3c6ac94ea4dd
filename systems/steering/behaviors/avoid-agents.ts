import { Block } from '../../kernels/index.js'
import { avoid } from '../avoidance/avoidance.js'
import { Sidestepper } from '../avoidance/sidestepper.js'
import { type Behavior, Stage, type SteeringInCrowds } from '../steering.js'
import { priority } from './shared/motion.js'

/** Sidesteps other agents before they meet. In a crush no velocity is safe; only `solid` prevents overlap there. */
export const avoidAgents: Behavior<Record<never, never>, never, never, Sidestepper> = {
  name: 'avoidAgents',
  priority: priority.avoid,
  schema: {},
  blocks: { strength: Block.AvoidAgents },
  createScratch: () => new Sidestepper(),
  correction: {
    stage: Stage.Agents,
    pass: avoid,
    begin: (steering: SteeringInCrowds, sidestepper) => sidestepper.begin(steering),
    end: (steering: SteeringInCrowds, sidestepper) => sidestepper.end(steering),
    correct: (steering: SteeringInCrowds, entity, _columns, wish, sidestepper) =>
      sidestepper.correct(steering, entity, wish),
  },
}
