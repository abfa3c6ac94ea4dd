import type { Ai } from '../../components/ai.js'
import type { Columns } from '../../components/columns.js'
import { Flag } from '../../components/flags.js'
import { checkKeys, checkKinds, checkPositive, refuse } from '../../systems/checks.js'
import { entityAt, findEntity, offsetBetween, wake } from '../../systems/core/index.js'
import { Probe, ScratchPoint } from '../../systems/math/index.js'
import { defineExtension, type Extension } from '../parts/extension.js'
import { simulationOf } from '../simulation/face.js'
import type { Simulation } from '../simulation/simulation.js'

/** Says who sleeps, and how far from whom, for `sleepWhenFar`. */
export interface SleepWhenFarOptions {
  /** The kinds of the agents that keep others awake, as bits. Those agents are never put to sleep themselves. */
  from: number
  /** An agent sleeps while it is farther than this from all of them, in world units. */
  beyond: number
  /** The kinds that it may put to sleep, as bits. Default: all. */
  kinds?: number
}

/** Whether it was this extension that put an agent to sleep. It wakes no others. */
const schema = { isFar: 'bool' } as const

/** One world's round of the extension. */
class Watch {
  private readonly circle = new Probe()
  private readonly offset = new ScratchPoint()
  /** The entities that keep others awake. */
  private watchers: Int32Array = new Int32Array(0)
  private count = 0
  /** The place of the one that was last found to be near somebody. Agents come in clusters, so it is tried first. */
  private likeliest = 0

  constructor(
    private readonly simulation: Simulation,
    private readonly options: Required<SleepWhenFarOptions>,
  ) {}

  run(columns: Columns<typeof schema>): void {
    const {
      sleep,
      agents: { roster, Body },
    } = this.simulation
    const { from, kinds } = this.options
    const lineup = roster.active
    if (this.watchers.length < lineup.length) this.watchers = new Int32Array(lineup.entities.length)
    this.count = this.likeliest = 0
    for (let place = 0; place < lineup.length; place++)
      if (Body.kind[entityAt(lineup, place)] & from) this.watchers[this.count++] = lineup.entities[place]
    for (let place = 0; place < lineup.length; place++) {
      const entity = entityAt(lineup, place)
      const kind = Body.kind[entity]
      if (
        entity === 0 ||
        kind & from ||
        (kinds !== -1 && !(kind & kinds)) ||
        Body.flags[entity] & Flag.Held ||
        this.isWatched(entity)
      )
        continue
      columns.isFar[entity] = 1
      sleep.sleep(entity)
    }
    this.wakeNear(columns)
  }

  /** They are woken in Ref order, since extensions hear of each. */
  private wakeNear(columns: Columns<typeof schema>): void {
    const {
      sleep,
      agents: { roster, Position, Body },
    } = this.simulation
    const { circle } = this
    let near: number[] | undefined
    for (let index = 0; index < this.count; index++) {
      const watcher = this.watchers[index]
      circle.x = Position.x[watcher]
      circle.y = Position.y[watcher]
      circle.radius = this.options.beyond
      for (let at = sleep.gather(circle) - 1; at >= 0; at--) {
        const entity = sleep.found[at]
        if (columns.isFar[entity] && !sleep.isByHand(entity) && this.isNear(entity, watcher))
          (near ??= []).push(Body.ref[entity])
      }
    }
    if (near) for (const ref of Int32Array.from(near).sort()) wake(roster, findEntity(roster, ref))
  }

  private isWatched(entity: number): boolean {
    for (let tried = 0; tried < this.count; tried++) {
      if (this.isNear(entity, this.watchers[this.likeliest])) return true
      this.likeliest = (this.likeliest + 1) % this.count
    }
    return false
  }

  private isNear(entity: number, watcher: number): boolean {
    const { agents } = this.simulation
    const { x, y } = offsetBetween(this.offset, agents, watcher, entity)
    return !(agents.Body.flags[watcher] & Flag.Asleep) && x * x + y * y <= this.options.beyond * this.options.beyond
  }
}

/** An extension that puts agents to sleep while they are far from all agents of some kinds, and wakes them as one comes near. */
export function sleepWhenFar(options: SleepWhenFarOptions): Extension {
  checkKeys('The options of sleepWhenFar', options, ['from', 'beyond', 'kinds'])
  const from = checkKinds('from', options.from)
  if (from === 0) refuse('from', 'the kind of at least one agent, such as the player', from)
  const settings = {
    from,
    beyond: checkPositive('beyond', options.beyond),
    kinds: checkKinds('kinds', options.kinds ?? -1),
  }
  const watches = new WeakMap<Ai, Watch>()
  const extension: Extension<typeof schema> = defineExtension({
    name: settings.kinds === -1 ? 'sleepWhenFar' : `sleepWhenFar of kinds ${settings.kinds}`,
    after: 'endTick',
    needs: ['sleep'],
    agentData: schema,
    run(ai) {
      if (!watches.has(ai)) watches.set(ai, new Watch(simulationOf(ai), settings))
      watches.get(ai)?.run(extension.agents(ai))
    },
    onWake: (ai, entity) => void (extension.agents(ai).isFar[entity] = 0),
    inspect: () => undefined,
  })
  return extension as Extension
}
