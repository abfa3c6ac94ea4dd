import { vectorSchema } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import {
  intentSchema,
  knockSchema,
  leadingSchema,
  modifiersSchema,
  progressSchema,
  steeringSchema,
} from '../../components/steering.js'
import { type Core, findEntity, Turn } from '../core/index.js'
import { Block } from '../kernels/index.js'
import { Probe, ScratchPoint } from '../math/index.js'
import { Desire } from './blending/desire.js'
import { KnockBack } from './blending/knock-back.js'
import { SpeedLimits } from './blending/speed-limits.js'
import { Destination, type SteeringSystem } from './steering.js'
import { type AnyBehavior, createSwitchboard } from './switches/switchboard.js'

const STEERING_BLOCKS = {
  forceX: Block.ForceX,
  forceY: Block.ForceY,
  maxSpeed: Block.MaxSpeed,
  speedLimit: Block.SpeedLimit,
  wantedX: Block.WantedX,
  wantedY: Block.WantedY,
  maxForce: Block.MaxForce,
  mass: Block.Mass,
  neighborRadius: Block.NeighborRadius,
  neighborKinds: Block.NeighborKinds,
  active: Block.Active,
  raw: Block.Raw,
}

/** `chosen` are the built-in behaviours that the world has. */
export function createSteering(
  core: Core,
  { targets, ...dependencies }: Pick<SteeringSystem, 'kernels' | 'grid' | 'nearby' | 'targets' | 'space' | 'sight'>,
  chosen: readonly AnyBehavior[],
): SteeringSystem {
  const { stores, agents, activity, measured } = core
  const Steering = stores.add('Steering', steeringSchema, {
    blocks: STEERING_BLOCKS,
    derived: ['speedLimit', 'wantedX', 'wantedY', 'active', 'raw'],
  }).columns
  const progress = stores.add('progress', progressSchema, {
    lazy: true,
    blocks: { idleTicks: Block.IdleTicks, closest: Block.Closest },
  })
  const Motion = stores.add('Motion', vectorSchema, {
    unsaved: true,
    blocks: { x: Block.MotionX, y: Block.MotionY },
  }).columns
  const modifiers = stores.add('manners', modifiersSchema, { lazy: true, blocks: { rightOfWay: Block.RightOfWay } })
  const steerers = { ...agents, Steering, progress, targets }
  const switches = createSwitchboard(core, steerers, chosen)
  return {
    ...steerers,
    ...dependencies,
    switches,
    activity,
    measured,
    Motion,
    modifiers,
    crowds: undefined,
    speedLimits: new SpeedLimits(agents, activity, dependencies.space, Steering, dependencies.kernels, modifiers),
    knockBack: new KnockBack(agents, stores.add('knock', knockSchema, { lazy: true }), Steering, Motion),
    leading: stores.add('leading', leadingSchema, { unsaved: true, blocks: { led: Block.Led } }).columns,
    intent: stores.add('intent', intentSchema, {
      lazy: true,
      unsaved: true,
      blocks: { x: Block.IntentX, y: Block.IntentY, distance: Block.IntentDistance },
    }),
    pass: {
      desire: new Desire(),
      destination: new Destination(),
      turn: new Turn(),
      offset: new ScratchPoint(),
      probe: new Probe(),
      scoreAsMarker: (ref) => (agents.Body.flags[findEntity(agents.roster, ref)] & Flag.Steers ? -Infinity : 0),
      members: new Int32Array(0),
      memberCount: 0,
      running: Object.values(switches.builtIn)[0],
      users: new Int32Array(0),
      anyAvoids: false,
      hasSpent: false,
      isIntentBehind: false,
      inspected: 0,
      record: () => {},
    },
  }
}
