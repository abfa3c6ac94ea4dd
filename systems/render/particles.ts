import { type Container, DOMAdapter, Particle, ParticleContainer, Texture } from 'pixi.js'
import { Agent } from '../agent/agent.js'
import { entityAt } from '../agent/roster.js'
import type { Runtime } from '../runtime.js'
import { interpolate, rotationOf } from './placement.js'

export interface ParticleOptions {
  /** What every agent looks like, facing along x. Default: an arrow, tinted by kind. */
  texture?: Texture
  /** How many of the texture's pixels make one radius. Default: half its width. */
  radiusPixels?: number
  /** Called for each agent in every frame, to change its particle. Any texture it sets must share `texture`'s source. The handle is reused. */
  paint?(particle: Particle, agent: Agent): void
}

const KIND_TINTS = [0x56b4e9, 0xe69f00, 0x2fbf8f, 0xe8709f, 0xd9cf3a, 0x9a8cf0]

function drawArrow(): Texture {
  const canvas = DOMAdapter.get().createCanvas(64, 64)
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D
  pen.fillStyle = '#fff'
  pen.fill(new Path2D('M63 32L8 55L20 32L8 9Z'))
  return Texture.from({ resource: canvas, autoGenerateMipmaps: true }, true)
}

/** All agents in one batch, which is fast enough for 100,000. A particle belongs to no one agent. */
export class ParticleLayer {
  private readonly texture: Texture
  private readonly batch: ParticleContainer
  private readonly handle: Agent

  constructor(
    private readonly runtime: Runtime,
    container: Container,
    private readonly options: ParticleOptions,
  ) {
    this.texture = options.texture ?? drawArrow()
    this.batch = container.addChild(
      new ParticleContainer({
        texture: this.texture,
        dynamicProperties: { position: true, rotation: true, vertex: true, uvs: true, color: true },
      }),
    )
    this.handle = new Agent(runtime)
  }

  spriteOf(): undefined {
    return undefined
  }

  draw(fraction: number): void {
    const { runtime, options, texture, handle } = this
    const particles = this.batch.particleChildren as Particle[]
    const before = particles.length
    const scale = 1 / (options.radiusPixels ?? texture.width / 2)
    let count = 0
    for (let index = 0; index < runtime.roster.length; index++) {
      const entity = entityAt(runtime, index)
      if (entity === 0) continue
      const particle = (particles[count++] ??= new Particle({ texture, anchorX: 0.5, anchorY: 0.5 }))
      interpolate(runtime, entity, fraction, particle)
      particle.rotation = rotationOf(runtime, entity)
      particle.scaleX = particle.scaleY = runtime.Body.radius[entity] * scale
      const tint = options.texture
        ? undefined
        : KIND_TINTS[(31 - Math.clz32(runtime.Body.kind[entity] || 1)) % KIND_TINTS.length]
      // Setting a tint parses it, which is slow.
      if (tint !== undefined && particle.tint !== tint) particle.tint = tint
      handle.pointAt(entity)
      options.paint?.(particle, handle)
    }
    particles.length = count
    if (count !== before) this.batch.update()
  }

  destroy(): void {
    this.batch.destroy()
    if (!this.options.texture) this.texture.destroy(true)
  }
}
