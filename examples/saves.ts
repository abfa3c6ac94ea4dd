import { addEntity, createWorld } from 'bitecs'
import { attach, createAi, defineMachine, listAgents, ProwlError, redefine, restore, snapshot, step } from 'prowl-ecs'

const wolf = defineMachine({ name: 'wolf', initial: 'Prowl', data: { life: 'f32' }, states: { Prowl: {} } })
const ai = createAi(createWorld(), { machines: [wolf] })
const hero = addEntity(ai.world)
const heroRef = attach(ai, hero, {})

// #region menu
function saveGame(): { bytes: Uint8Array; heroRef: number } {
  return { bytes: snapshot(ai), heroRef }
}

function loadGame(save: ReturnType<typeof saveGame>): string {
  try {
    restore(ai, save.bytes, {
      keep: false,
      entityFor: (ref) => (ref === save.heroRef ? hero : addEntity(ai.world)),
    })
    return 'Loaded.'
  } catch (error) {
    if (error instanceof ProwlError) return error.message // The game is as it was.
    throw error
  }
}
// #endregion

const lastRelease = defineMachine({
  name: 'wolf',
  initial: 'Roam',
  data: { hp: 'f32', fear: 'f32' },
  states: { Roam: {} },
})
const old = createAi(createWorld(), { machines: [lastRelease] })
attach(old, addEntity(old.world), { machine: lastRelease, data: { hp: 300, fear: 1 } })
step(old)
const oldSave = snapshot(old)

console.log(loadGame(saveGame()))

// #region update
const CHANGES = {
  rename: { 'wolf.Roam': 'wolf.Prowl', 'wolf.hp': 'wolf.life' },
  drop: ['wolf.fear'],
}
restore(ai, oldSave, { ...CHANGES, keep: false })
// #endregion

redefine(ai, { machines: [wolf] })
console.log(listAgents(ai).length)
