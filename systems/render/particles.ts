import { type Container, DOMAdapter, Particle, ParticleContainer, Rectangle, Texture } from 'pixi.js'
import { entityAt, lastRefSince, type Timeline } from '../core/index.js'
import { interpolate, rotationOf } from './placement.js'
import type { Scene } from './scene.js'

export interface ParticleSettings<Handle> {
  /** What every agent looks like, facing along x. Default: an arrow, tinted by kind. */
  texture?: Texture
  /** How many of the texture's pixels make one radius. Default: half its width. */
  radiusPixels?: number
  /** Called for each agent in every frame, to change its particle. Any texture it sets must share `texture`'s source. The handle is reused. */
  paint?(particle: Particle, agent: Handle): void
}

const KIND_TINTS = [0x56b4e9, 0xe69f00, 0x2fbf8f, 0xe8709f, 0xd9cf3a, 0x9a8cf0]

function drawArrow(): Texture {
  const canvas = DOMAdapter.get().createCanvas(64, 64)
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D
  pen.fillStyle = '#fff'
  pen.fill(new Path2D('M63 32L8 55L20 32L8 9Z'))
  return Texture.from({ resource: canvas, autoGenerateMipmaps: true }, true)
}

/** All agents in one batch, which is fast enough for 100,000. Each keeps its own particle, and so what `paint` did to it. */
export class ParticleLayer<Handle> {
  private readonly texture: Texture
  private readonly batch: ParticleContainer
  /** By entity id: the particle, and the Ref of the agent that it was made for. */
  private readonly particles: Particle[] = []
  private readonly owners: number[] = []
  private timeline: Timeline

  constructor(
    private readonly scene: Scene<Handle>,
    container: Container,
    private readonly options: ParticleSettings<Handle>,
  ) {
    this.texture = options.texture ?? drawArrow()
    this.batch = container.addChild(
      new ParticleContainer({
        texture: this.texture,
        dynamicProperties: { position: true, rotation: true, vertex: true, uvs: true, color: true },
      }),
    )
    this.timeline = scene.agents.roster.timeline
  }

  spriteOf(): undefined {
    return undefined
  }

  draw(fraction: number, floor: number | undefined): void {
    const { scene, options, texture, particles, owners } = this
    const { roster, Body } = scene.agents
    const drawn = this.batch.particleChildren as Particle[]
    const before = drawn.length
    const scale = 1 / (options.radiusPixels ?? texture.width / 2)
    const lastValid = lastRefSince(this.timeline)
    if (lastValid < Infinity) owners.forEach((owner, entity) => owner > lastValid && (owners[entity] = 0))
    this.timeline = roster.timeline
    let count = 0
    for (let index = 0; index < roster.length; index++) {
      const entity = entityAt(roster, index)
      if (entity === 0 || (floor !== undefined && scene.agents.floors.of(entity) !== floor)) continue
      if (owners[entity] !== Body.ref[entity]) {
        owners[entity] = Body.ref[entity]
        particles[entity] = new Particle({ texture, anchorX: 0.5, anchorY: 0.5 })
      }
      const particle = (drawn[count++] = particles[entity])
      interpolate(scene.agents, entity, fraction, particle)
      particle.rotation = rotationOf(scene.agents, entity)
      particle.scaleX = particle.scaleY = Body.radius[entity] * scale
      const tint = options.texture
        ? undefined
        : KIND_TINTS[(31 - Math.clz32(Body.kind[entity] || 1)) % KIND_TINTS.length]
      // Setting a tint parses it, which is slow.
      if (tint !== undefined && particle.tint !== tint) particle.tint = tint
      options.paint?.(particle, scene.borrowHandle(entity))
    }
    drawn.length = count
    this.fitBounds(drawn)
    if (count !== before) this.batch.update()
  }

  /** A batch of particles has no bounds unless it is given some, and without them PixiJS culls all of it. */
  private fitBounds(drawn: readonly Particle[]): void {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
    for (const { x, y, scaleX, scaleY, texture } of drawn) {
      // However it is turned or anchored, it stays within this distance of its place.
      const reach = Math.abs(scaleX) * texture.width + Math.abs(scaleY) * texture.height
      if (x - reach < left) left = x - reach
      if (x + reach > right) right = x + reach
      if (y - reach < top) top = y - reach
      if (y + reach > bottom) bottom = y + reach
    }
    const area = (this.batch.boundsArea ??= new Rectangle())
    Object.assign(area, left < right ? { x: left, y: top, width: right - left, height: bottom - top } : Rectangle.EMPTY)
  }

  destroy(): void {
    this.batch.destroy()
    if (!this.options.texture) this.texture.destroy(true)
  }
}
