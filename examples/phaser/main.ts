// Phaser's game objects are the host's entities.
import * as Phaser from 'phaser'
import { agent } from 'prowl-ecs'
import { createBridge } from 'prowl-ecs/bridge'

const bridge = createBridge<Phaser.GameObjects.Shape>({
  read: ({ x, y }, motion) => Object.assign(motion, { x, y }),
  write: (shape, { x, y }) => shape.setPosition(x, y),
  exists: (shape) => shape.active,
})

class Yard extends Phaser.Scene {
  create(): void {
    const bone = this.add.circle(500, 200, 8, 0xffffff)
    const dog = this.add.rectangle(50, 50, 24, 24, 0xe69f00)
    const output = document.querySelector('output') as HTMLOutputElement
    agent(bridge.ai, bridge.add(dog, { steering: { maxSpeed: 300 } })).steer.pursue(bridge.add(bone))
    this.input.on('pointermove', ({ x, y }: Phaser.Input.Pointer) => bone.setPosition(x, y))
    this.events.on('update', (_time: number, milliseconds: number) => {
      bridge.advance(milliseconds / 1000)
      if (Phaser.Math.Distance.BetweenPoints(dog, bone) < 20) output.value = 'The dog has the bone.'
    })
  }
}

new Phaser.Game({ width: 640, height: 360, scene: Yard, banner: false, audio: { noAudio: true } })
