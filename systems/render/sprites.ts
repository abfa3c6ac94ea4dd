import type { Container } from 'pixi.js'
import { entityAt, findEntity, lastRefSince, type Timeline } from '../core/index.js'
import { interpolate, rotationOf } from './placement.js'
import type { Scene } from './scene.js'

export interface SpriteSettings<Sprite extends Container, Handle> {
  /** Makes an agent's sprite, facing along x. Return nothing to leave that agent undrawn. */
  sprite(agent: Handle): Sprite | undefined
  /** Called in every frame, once the sprite has been placed. The handle is reused. */
  update?(sprite: Sprite, agent: Handle): void
  /** Called when the agent is gone. Default: destroy the sprite. */
  release?(sprite: Sprite): void
  /** Turn sprites to their agents' headings. Default true. */
  rotate?: boolean
}

/** One of the host's sprites for each agent. An agent whose sprite the host destroys is left undrawn. */
export class SpriteLayer<Sprite extends Container, Handle> {
  private readonly sprites = new Map<number, Sprite | undefined>()
  private timeline: Timeline
  /** Whether the last frame showed one floor. Otherwise a sprite's `renderable` is the host's. */
  private hasHidden = false

  constructor(
    private readonly scene: Scene<Handle>,
    private readonly container: Container,
    private readonly options: SpriteSettings<Sprite, Handle>,
  ) {
    this.timeline = scene.agents.roster.timeline
  }

  spriteOf(ref: number): Sprite | undefined {
    const sprite = this.sprites.get(ref)
    return sprite?.destroyed ? undefined : sprite
  }

  draw(fraction: number, floor: number | undefined): void {
    const { scene, sprites, options } = this
    const { roster, Body } = scene.agents
    const lastValid = lastRefSince(this.timeline)
    this.timeline = roster.timeline
    for (const ref of sprites.keys()) if (ref > lastValid || findEntity(roster, ref) === 0) this.release(ref)
    const place = { x: 0, y: 0 }
    for (let index = 0; index < roster.length; index++) {
      const entity = entityAt(roster, index)
      if (entity === 0) continue
      const ref = Body.ref[entity]
      if (!sprites.has(ref)) this.create(ref, entity)
      const sprite = this.spriteOf(ref)
      if (!sprite) continue
      if (floor !== undefined || this.hasHidden)
        sprite.renderable = floor === undefined || scene.agents.floors.of(entity) === floor
      interpolate(scene.agents, entity, fraction, place)
      sprite.position.set(place.x, place.y)
      if (options.rotate !== false) sprite.rotation = rotationOf(scene.agents, entity)
      options.update?.(sprite, scene.borrowHandle(entity))
    }
    this.hasHidden = floor !== undefined
  }

  destroy(): void {
    for (const ref of this.sprites.keys()) this.release(ref)
  }

  private create(ref: number, entity: number): void {
    const sprite = this.options.sprite(this.scene.ownHandle(entity))
    this.sprites.set(ref, sprite)
    // One that the host has put somewhere already stays there.
    if (sprite && !sprite.parent) this.container.addChild(sprite)
  }

  private release(ref: number): void {
    const sprite = this.spriteOf(ref)
    this.sprites.delete(ref)
    if (!sprite) return
    sprite.removeFromParent()
    if (this.options.release) this.options.release(sprite)
    else sprite.destroy({ children: true })
  }
}
