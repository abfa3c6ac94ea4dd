import { bodySchema, type Point, type VectorColumns, vectorSchema } from '../../components/body.js'
import { Flag } from '../../components/flags.js'
import { checkKinds, checkNumber, checkPoint, checkPositive, type Checks, fail } from '../checks.js'
import { seedStream } from '../math/index.js'
import { Activity } from './activity.js'
import { createClock } from './clock.js'
import { Events } from './events.js'
import type { Feature } from './feature.js'
import { createFloors } from './floors.js'
import { turnAtOnce } from './heading.js'
import { MeasuredMotion } from './measured-motion.js'
import { type Agents, createRoster } from './roster.js'
import { createPool, ScopePool } from './scope-pool.js'
import { Scopes } from './scopes.js'
import { Seam } from './seam.js'
import { Signals } from './signals.js'
import { setIfGiven, Stores } from './stores.js'

/** What a system is built on. */
export interface Core {
  readonly stores: Stores
  readonly agents: Agents
  readonly activity: Activity
  readonly events: Events
  readonly scopes: Scopes
  readonly signals: Signals
  readonly pool: ScopePool
  readonly measured: MeasuredMotion
  /** Definitions that have been replaced. Code that still holds one means whichever has its name now. */
  readonly former: WeakSet<object>
}

export interface CoreSettings {
  readonly seed: number
  readonly tickRate: number
  readonly Position: VectorColumns | undefined
  readonly Velocity: VectorColumns | undefined
  /** Where in the kernels' memory the columns of Body and Heading live. */
  readonly blocks: Readonly<Record<'Body' | 'Heading', Readonly<Record<string, number>>>>
}

export interface BodySettings {
  /** The x of its centre, in world units. Omit it to keep what the host wrote. */
  x?: number
  /** The y of its centre, in world units. Omit it to keep what the host wrote. */
  y?: number
  /** Its velocity along x, in world units a second. Omit it to keep what the host wrote. */
  vx?: number
  /** Its velocity along y, in world units a second. Omit it to keep what the host wrote. */
  vy?: number
  /** The direction that it faces. Default: along the velocity. */
  heading?: Point
  /** What it is to others, as one or more bits of your choosing. Default 1. */
  kind?: number
  /** The radius of its body, in world units. Many other defaults are multiples of it. Default 8. */
  radius?: number
  /** Solid agents do not overlap each other. Default false. */
  solid?: boolean
}

const DEFAULT_KIND = 1
const DEFAULT_RADIUS = 8

export function createCore({ seed, tickRate, Position, Velocity, blocks }: CoreSettings): Core {
  const stores = new Stores()
  const activity = new Activity()
  // Snapshots read Position and Velocity through the component, since the host may own them.
  const ownVectors = (name: string): VectorColumns =>
    stores.add(name, vectorSchema, { unsaved: true, shared: true }).columns
  const Body = stores.add('Body', bodySchema, { blocks: blocks.Body }).columns
  const agents = {
    roster: createRoster(stores, activity, Body),
    clock: createClock(stores, seed, tickRate),
    seam: new Seam(),
    floors: createFloors(),
    Position: Position ?? ownVectors('Position'),
    Velocity: Velocity ?? ownVectors('Velocity'),
    Heading: stores.add('Heading', vectorSchema, { blocks: blocks.Heading }).columns,
    Body,
  }
  const scopes = new Scopes()
  const events = new Events(activity, agents.clock)
  return {
    stores,
    agents,
    activity,
    events,
    scopes,
    signals: new Signals(agents, events, scopes),
    pool: createPool(stores, scopes),
    measured: new MeasuredMotion(stores, agents),
    former: new WeakSet(),
  }
}

/** Whether others can move an agent with some flags. One without steering is moved by the host alone. */
export function isPushable(flags: number): boolean {
  return (flags & (Flag.Steers | Flag.Held)) === Flag.Steers
}

/** Sets or clears a flag. Undefined leaves it as it is. */
export function setFlag({ Body }: Agents, entity: number, flag: Flag, on: boolean | undefined): void {
  if (on !== undefined) Body.flags[entity] = on ? Body.flags[entity] | flag : Body.flags[entity] & ~flag
}

function checkDirection(name: string, value: unknown): void {
  const { x, y } = checkPoint(name, value)
  if (x * x + y * y === 0) fail(`${name} must be a direction, not { x: 0, y: 0 }.`)
}

function startBody(agents: Agents, entity: number, { vx = 0, vy = 0 }: BodySettings): void {
  const { Body, Heading } = agents
  Body.random[entity] = seedStream(agents.clock.saved.seed[0], Body.ref[entity])
  Body.kind[entity] = DEFAULT_KIND
  Body.radius[entity] = DEFAULT_RADIUS
  Heading.x[entity] = 1
  Heading.y[entity] = 0
  turnAtOnce(agents, entity, { x: vx, y: vy })
}

/** What every agent has, whichever systems it uses. */
export function bodyFeature({ agents, measured }: Core): Feature<BodySettings> {
  return {
    name: 'body',
    options: {
      x: checkNumber,
      y: checkNumber,
      vx: checkNumber,
      vy: checkNumber,
      heading: checkDirection,
      kind: checkKinds,
      radius: checkPositive,
    } satisfies Checks<Omit<BodySettings, 'solid'>>,
    configure(entity, settings, isNew) {
      const { x, y, vx, vy, heading, kind, radius } = settings
      if (isNew) startBody(agents, entity, settings)
      setIfGiven(agents.Position.x, entity, x)
      setIfGiven(agents.Position.y, entity, y)
      setIfGiven(agents.Velocity.x, entity, vx)
      setIfGiven(agents.Velocity.y, entity, vy)
      setIfGiven(agents.Body.kind, entity, kind)
      setIfGiven(agents.Body.radius, entity, radius)

      if (heading) turnAtOnce(agents, entity, { x: heading.x, y: heading.y })
      // A starting heading does not override the velocity's direction in the first tick.
      if (isNew) setFlag(agents, entity, Flag.HeadingSet, false)
      if (isNew && !('steering' in settings && settings.steering)) measured.relist()
      if (x !== undefined || y !== undefined) measured.forget(entity)
    },
    onRestore: () => measured.relist(),
  }
}
