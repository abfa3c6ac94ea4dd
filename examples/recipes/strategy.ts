// A squad marches through a gap, breaks off to fight what it sees, and marches on.
import { addEntity, removeEntity } from 'bitecs'
import { type Agent, agent, attach, defineMachine, isAlive, listAgents, seeing } from 'prowl-ecs'
import { goTo, goToTogether } from 'prowl-ecs/navigation'
import { block, BLUE as FRIEND, createStage, RED as FOE, type Scene, spawn } from '../scenes/scene.js'

// #region soldier
const soldier = defineMachine({
  name: 'soldier',
  initial: 'Obey',
  guards: {
    seesFoe: seeing(FOE),
    foeIsGone: (a) => !isAlive(a.ai, a.target),
    inReach: (a) => a.touches(a.target, 6),
  },
  states: {
    Obey: { transitions: [{ when: 'seesFoe', to: 'Attack', run: (a) => void (a.target = a.nearestSeen(FOE)) }] },
    Attack: {
      enter: (a) => goTo(a, a.target),
      on: { UNREACHABLE: { to: 'Obey' } }, // A new click has replaced the order.
      transitions: [
        { when: 'foeIsGone', to: 'Obey' },
        { when: 'inReach', to: 'Obey', run: (a) => removeEntity(a.ai.world, agent(a.ai, a.target).entity) },
      ],
    },
  },
})
// #endregion

export function strategy(): Scene {
  const ai = createStage({
    machines: [soldier],
    level: { obstacles: [block(200, 0, 20, 85), block(200, 135, 20, 85)] },
  })
  for (const [x, y] of [
    [270, 65],
    [310, 160],
    [350, 65],
  ])
    spawn(ai, x, y, { kind: FOE })

  // #region units
  function recruit(x: number, y: number, radius: number): Agent {
    const ref = attach(ai, addEntity(ai.world), {
      x,
      y,
      radius,
      kind: FRIEND,
      solid: true,
      machine: soldier,
      steering: { maxSpeed: 60, rightOfWay: radius > 8 ? 1 : 0, always: { avoidAgents: true } },
      perception: { range: 65, watches: FOE },
    })
    return agent(ai, ref)
  }
  // #endregion
  const squad = [6, 6, 6, 6, 10, 6, 6, 6, 6].map((radius, index) =>
    recruit(30 + 26 * (index % 3), 84 + 26 * Math.floor(index / 3), radius),
  )

  // #region march
  goToTogether(squad, { x: 420, y: 110 })
  // #endregion

  return {
    ai,
    seconds: 10,
    click: (place) => goToTogether(squad, place),
    caption: () =>
      `${listAgents(ai, FOE).length} foes left, ${squad.filter((a) => a.arrived).length} of ${squad.length} in place. Click to send the squad.`,
  }
}
