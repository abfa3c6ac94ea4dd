import {
  bodiesOf,
  levelCache,
  levelViewOf,
  sightOf,
  spotsOf,
  type Bodies,
  type LevelView,
  type Sightlines,
  type Sketch,
  type Spots,
} from '../extend/index.js'
import { isAlive, type Ai, type Ref } from '../index.js'

/** What is kept for a world's level. `sketches` has each agent's last query, while there are overlays. */
export class Scout {
  readonly sight: Sightlines
  readonly spots: Spots
  readonly level: LevelView
  readonly bodies: Bodies
  readonly sketches = new Map<Ref, { tick: number; marks: Sketch[] }>()

  constructor(private readonly ai: Ai) {
    this.sight = sightOf(ai)
    this.spots = spotsOf(ai)
    this.level = levelViewOf(ai)
    this.bodies = bodiesOf(ai)
  }

  marks(entity: number): Sketch[] {
    const last = this.sketches.get(this.ai.components.Body.ref[entity] as Ref)
    return last && last.tick <= this.ai.tick ? last.marks : []
  }

  keep(ref: Ref, marks: Sketch[]): void {
    const { sketches, ai } = this
    if (sketches.size > 2 * ai.agentCount)
      for (const old of sketches.keys()) if (!isAlive(ai, old)) sketches.delete(old)
    sketches.set(ref, { tick: ai.tick, marks })
  }
}

function createScout(ai: Ai): Scout {
  return new Scout(ai)
}

export function scoutOf(ai: Ai): Scout {
  return levelCache(ai, createScout)
}
