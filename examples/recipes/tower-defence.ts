// Creeps cross a field, towers shoot the foremost, and no tower may seal the way.
import { addEntity, removeEntity } from 'bitecs'
import { addObstacle, type Agent, agent, attach, isAlive, NONE, onEvent, type Point } from 'prowl-ecs'
import { distanceLeft, goTo, wouldBlock } from 'prowl-ecs/navigation'
import { block, BLUE as TOWER, createStage, RED as CREEP, type Scene } from '../scenes/scene.js'

const GATE = { x: 15, y: 110 }
const BASE = { x: 465, y: 110 }

export function towerDefence(): Scene {
  const ai = createStage({ level: { obstacles: [block(150, 0, 14, 170), block(310, 50, 14, 170)] } })
  const towers: Agent[] = []
  const shots: { from: Point; to: Point; tick: number }[] = []
  let [kills, leaks] = [0, 0]
  let advice = 'Click to build.'

  // #region creeps
  function spawnCreep(): void {
    const options = { ...GATE, radius: 6, kind: CREEP, steering: { maxSpeed: 80 } }
    goTo(agent(ai, attach(ai, addEntity(ai.world), options)), BASE, { within: 10 })
  }

  onEvent(ai, (event) => {
    if (event.type !== 'signal' || event.signal !== 'ARRIVED' || !isAlive(ai, event.agent)) return
    removeEntity(ai.world, agent(ai, event.agent).entity)
    leaks++
  })
  // #endregion

  // #region build
  function build({ x, y }: Point): boolean {
    const walls = { shape: 'circle', x, y, radius: 16 } as const
    if (wouldBlock(ai, walls, { from: GATE, to: BASE, radius: 6 })) return false
    const owner = attach(ai, addEntity(ai.world), { x, y, kind: TOWER })
    addObstacle(ai, { ...walls, owner })
    towers.push(agent(ai, owner))
    return true
  }
  // #endregion

  // #region aim
  function targetOf(tower: Agent): Agent | undefined {
    const ref = tower.best(70, CREEP, (creep) => -distanceLeft(agent(ai, creep)))
    return ref === NONE ? undefined : agent(ai, ref)
  }
  // #endregion

  return {
    ai,
    seconds: 30,
    tick() {
      if (ai.tick % 30 === 0) spawnCreep()
      if (ai.tick === 240) build({ x: 235, y: 110 })
      if (ai.tick === 720) build({ x: 390, y: 65 })
      while (shots.length > 0 && shots[0].tick < ai.tick - 10) shots.shift()
      if (ai.tick % 75 !== 0) return
      for (const tower of towers) {
        const creep = targetOf(tower)
        if (!creep) continue
        shots.push({ from: tower, to: { x: creep.x, y: creep.y }, tick: ai.tick })
        removeEntity(ai.world, creep.entity)
        kills++
      }
    },
    draw(pen) {
      pen.strokeStyle = '#d9a520'
      pen.beginPath()
      for (const { from, to } of shots) {
        pen.moveTo(from.x, from.y)
        pen.lineTo(to.x, to.y)
      }
      pen.stroke()
    },
    click: (place) => void (advice = build(place) ? 'Built.' : 'A tower there would seal the way.'),
    caption: () => `${kills} shot, ${leaks} through. ${advice}`,
  }
}
