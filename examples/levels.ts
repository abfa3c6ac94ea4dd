// A guard that walks a route which was drawn in Tiled, and a level that is made from text.
import { addEntity, createWorld } from 'bitecs'
import { agent, attach, createAi, step } from 'prowl-ecs'
import { levelFromGrid, readLevel } from 'prowl-ecs/levels'

const MAP = `<map orientation="orthogonal" width="20" height="10" tilewidth="16" tileheight="16"><objectgroup>
  <object id="1" x="40" y="60"><polyline points="0,0 200,0 200,50"/></object>
  <object id="2" type="Guard" x="40" y="60"><properties><property name="route" type="object" value="1"/></properties></object>
</objectgroup></map>`
const read = (): string => MAP

// #region route
const level = readLevel('town.tmx', { read })
const ai = createAi(createWorld(), { level })
const guards = level.markers
  .filter(({ type }) => type === 'guard')
  .map(({ x, y, properties }) => {
    const guard = agent(ai, attach(ai, addEntity(ai.world), { x, y, steering: {} }))
    const route = level.markers.find(({ id }) => id === String(properties?.route))
    if (route?.points) guard.steer.followPath(route.points, { mode: 'backAndForth' })
    return guard
  })
// #endregion

while (ai.tick < 60) step(ai)
console.log(`The guard is at (${Math.round(guards[0].x)}, ${Math.round(guards[0].y)}).`)

// #region grid
const cave = levelFromGrid(['#....#', '#.~~.#', '#..#.#'], {
  cellSize: 32,
  solid: (cell) => cell === '#',
  zone: (cell) => cell === '~' && { speed: 0.5 },
})
// #endregion
console.log(`The cave has ${cave.obstacles.length} obstacles.`)
