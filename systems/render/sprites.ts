import type { Container } from 'pixi.js'
import { Agent } from '../agent/agent.js'
import { entityAt, findEntity } from '../agent/roster.js'
import type { Runtime } from '../runtime.js'
import { interpolate, rotationOf } from './placement.js'

export interface SpriteOptions<Sprite extends Container> {
  /** Makes an agent's sprite, facing along x. Return nothing to leave that agent undrawn. */
  sprite(agent: Agent): Sprite | undefined
  /** Called in every frame, once the sprite has been placed. The handle is reused. */
  update?(sprite: Sprite, agent: Agent): void
  /** Called when the agent is gone. Default: destroy the sprite. */
  release?(sprite: Sprite): void
  /** Turn sprites to their agents' headings. Default true. */
  rotate?: boolean
}

/** One of the host's sprites for each agent. */
export class SpriteLayer<Sprite extends Container> {
  private readonly sprites = new Map<number, Sprite | undefined>()
  private readonly handle: Agent
  private timeline: Runtime['timeline']

  constructor(
    private readonly runtime: Runtime,
    private readonly container: Container,
    private readonly options: SpriteOptions<Sprite>,
  ) {
    this.handle = new Agent(runtime)
    this.timeline = runtime.timeline
  }

  spriteOf(ref: number): Sprite | undefined {
    return this.sprites.get(ref)
  }

  draw(fraction: number): void {
    const { runtime, sprites, options, handle } = this
    // A restore gives the Refs that were issued after its snapshot to others.
    let lastValid = Infinity
    for (; this.timeline.next; this.timeline = this.timeline.next)
      lastValid = Math.min(lastValid, this.timeline.lastSurvivingRef)
    for (const ref of sprites.keys()) if (ref > lastValid || findEntity(runtime, ref) === 0) this.release(ref)
    const place = { x: 0, y: 0 }
    for (let index = 0; index < runtime.roster.length; index++) {
      const entity = entityAt(runtime, index)
      if (entity === 0) continue
      const ref = runtime.Body.ref[entity]
      if (!sprites.has(ref)) this.create(ref, entity)
      const sprite = sprites.get(ref)
      if (!sprite) continue
      interpolate(runtime, entity, fraction, place)
      sprite.position.set(place.x, place.y)
      if (options.rotate !== false) sprite.rotation = rotationOf(runtime, entity)
      handle.pointAt(entity)
      options.update?.(sprite, handle)
    }
  }

  destroy(): void {
    for (const ref of this.sprites.keys()) this.release(ref)
  }

  private create(ref: number, entity: number): void {
    const sprite = this.options.sprite(new Agent(this.runtime, entity))
    this.sprites.set(ref, sprite)
    // One that the host has put somewhere already stays there.
    if (sprite && !sprite.parent) this.container.addChild(sprite)
  }

  private release(ref: number): void {
    const sprite = this.sprites.get(ref)
    this.sprites.delete(ref)
    if (!sprite) return
    sprite.removeFromParent()
    if (this.options.release) this.options.release(sprite)
    else sprite.destroy({ children: true })
  }
}
