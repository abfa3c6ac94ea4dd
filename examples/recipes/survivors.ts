// A horde closes in on a player whom the game moves, and a blast thins it out.
import { addEntity, removeEntity } from 'bitecs'
import { agent, agentsIn, attach, directionOf, type Point, random } from 'prowl-ecs'
import { goTo } from 'prowl-ecs/navigation'
import { block, BLUE as PLAYER, createStage, RED as ENEMY, type Scene } from '../scenes/scene.js'

export function survivors(): Scene {
  const ai = createStage({ level: { obstacles: [block(90, 60, 16, 100), block(374, 60, 16, 100)] } })
  let clicked: Point | undefined
  let kills = 0

  // #region player
  const player = agent(ai, attach(ai, addEntity(ai.world), { x: 240, y: 110, radius: 8, kind: PLAYER, solid: true }))

  function movePlayer(goal: Point): void {
    const { Position } = ai.components
    const share = Math.min(1, 70 / ai.tickRate / player.distanceTo(goal))
    Position.x[player.entity] += (goal.x - player.x) * share
    Position.y[player.entity] += (goal.y - player.y) * share
  }
  // #endregion

  // #region enemies
  function spawnEnemy(x: number, y: number): void {
    const options = { x, y, radius: 5, kind: ENEMY, solid: true, steering: { maxSpeed: 50 } }
    goTo(agent(ai, attach(ai, addEntity(ai.world), options)), player.self)
  }
  // #endregion

  // #region blast
  function blast(): void {
    for (const ref of agentsIn(ai, { x: player.x, y: player.y, radius: 45 }, ENEMY)) {
      const enemy = agent(ai, ref)
      if (enemy.touches(player.self, 4)) {
        removeEntity(ai.world, enemy.entity)
        kills++
      } else enemy.impulse({ x: (enemy.x - player.x) * 3, y: (enemy.y - player.y) * 3 })
    }
  }
  // #endregion

  return {
    ai,
    seconds: 30,
    tick() {
      const round = directionOf(ai.tick / 150)
      movePlayer(clicked ?? { x: 240 + 80 * round.x, y: 110 + 50 * round.y })
      if (ai.tick % 6 === 0 && ai.agentCount <= 150) spawnEnemy(random(ai) < 0.5 ? 10 : 470, 10 + 200 * random(ai))
      if (ai.tick % 120 === 0) blast()
    },
    draw(pen) {
      if (ai.tick % 120 > 12) return
      pen.strokeStyle = '#d9a520'
      pen.beginPath()
      pen.arc(player.x, player.y, 45, 0, 2 * Math.PI)
      pen.stroke()
    },
    click: ({ x, y }) => void (clicked = { x: Math.min(360, Math.max(120, x)), y }),
    caption: () => `${ai.agentCount - 1} enemies, ${kills} killed. Click between the walls to move.`,
  }
}
