import { Container, Graphics } from 'pixi.js'
import type { Ref } from '../../components/columns.js'
import type { Space } from '../obstacles/index.js'
import { pickFloor } from '../obstacles/index.js'
import { drawClosedDoors, drawGround, drawLevel } from './level.js'
import { ParticleLayer, type ParticleSettings } from './particles.js'
import type { Scene } from './scene.js'
import { SpriteLayer, type SpriteSettings } from './sprites.js'

export type RenderSettings<Sprite extends Container, Handle> = (
  SpriteSettings<Sprite, Handle> | (ParticleSettings<Handle> & { sprite?: undefined })
) & { level?: boolean }

export interface Drawing<Sprite extends Container> {
  readonly container: Container
  floor: number | undefined
  spriteOf(ref: Ref): Sprite | undefined
  draw(fraction: number): void
  destroy(): void
}

/** Adds a container to the stage, and keeps in it a picture of the agents, and of the level if that is asked for. */
export function startDrawing<Sprite extends Container, Handle>(
  scene: Scene<Handle>,
  stage: Container,
  settings: RenderSettings<Sprite, Handle>,
): Drawing<Sprite> {
  const container = stage.addChild(new Container())
  const ground = settings.level ? container.addChild(new Graphics()) : undefined
  const scenery = settings.level ? container.addChild(new Graphics()) : undefined
  const doors = settings.level ? container.addChild(new Graphics()) : undefined
  const layer = settings.sprite
    ? new SpriteLayer(scene, container, settings)
    : new ParticleLayer(scene, container, settings)
  let drawnLevel: unknown
  let drawnDoors: unknown

  let drawnStoreys: unknown
  let drawnFloor: number | undefined

  function drawScenery({ terrain: { level, storeys, doorChanges }, saved }: Space, floor: number | undefined): void {
    if (drawnFloor !== floor) drawnLevel = drawnStoreys = undefined
    if (ground && drawnStoreys !== storeys) drawGround(ground, storeys, floor)
    drawnStoreys = storeys
    drawnFloor = floor
    if (scenery && drawnLevel !== level) drawLevel(scenery, pickFloor(level, floor))
    if (doors && (drawnLevel !== level || drawnDoors !== doorChanges))
      drawClosedDoors(doors, level, saved.openDoors[0], floor)
    drawnLevel = level
    drawnDoors = doorChanges
  }

  return {
    container,
    floor: undefined,
    spriteOf: (ref) => layer.spriteOf(ref),
    draw(fraction) {
      if (scene.space) drawScenery(scene.space, this.floor)
      layer.draw(fraction, this.floor)
    },
    destroy() {
      layer.destroy()
      container.destroy({ children: true })
    },
  }
}
