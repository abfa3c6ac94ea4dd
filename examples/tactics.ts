// Bullets, jobs, cover and a search.
import { addEntity, createWorld } from 'bitecs'
import {
  agent,
  agentsIn,
  attach,
  claimsOn,
  createAi,
  defineMachine,
  Hit,
  NONE,
  raycast,
  step,
  type Agent,
  type AgentOptions,
  type Ref,
  type Place,
} from 'prowl-ecs'
import { goTo, navigation, nearestByPath } from 'prowl-ecs/navigation'
import { findSpot, hasClearShot, lookFor, suspects, searchFor, walkToNearest, walkToSpot } from 'prowl-ecs/tactics'
import { defineTree, reactiveSelector, sequence, wait } from 'prowl-ecs/trees'

const [GUARD, THIEF, ORE] = [1, 2, 4]

// #region bullets
const hit = new Hit()

function fire(shooter: Agent, aim: Place): string {
  if (!raycast(shooter.ai, shooter, aim, { radius: 2, kinds: THIEF, ignore: shooter.self }, hit)) return 'A miss.'
  const splashed = agentsIn(shooter.ai, { x: hit.x, y: hit.y, floor: hit.floor, radius: 30 }, THIEF)
  return `It hits ${hit.ref === NONE ? hit.obstacle : `agent ${hit.ref}`}, and splashes ${splashed.length}.`
}
// #endregion

// #region jobs
function takeJob(miner: Agent): void {
  const ore = nearestByPath(miner, ORE, { filter: (ref) => claimsOn(miner.ai, ref).length === 0 })
  if (miner.claim(ore) >= 0) goTo(miner, ore, { within: 20 })
}
// #endregion

// #region cover
function takeCover(a: Agent): void {
  const spot = findSpot(a, { hiddenFrom: a.target, max: 300, apart: 30 })
  if (spot) goTo(a, spot)
  else a.steer.evade(a.target)
}
// #endregion

// #region search
const guard = defineMachine({
  name: 'guard',
  initial: 'Watch',
  guards: { isSure: (a) => a.suspicionOf(a.mostSuspected()) > 0.5, hasLost: (a) => !a.sees(a.target) },
  states: {
    Watch: { transitions: [{ when: 'isSure', to: 'Aim', run: (a) => void (a.target = a.mostSuspected()) }] },
    Aim: {
      enter: (a) => goTo(a, a.target, { within: 120, inSight: true }),
      transitions: [{ when: 'hasLost', to: 'Search' }],
    },
    Search: {
      enter: (a) => searchFor(a, a.target),
      on: { ARRIVED: { to: 'Aim' }, UNREACHABLE: { to: 'Watch', run: (a) => a.forget(a.target) } },
    },
  },
})
const perception = { watches: THIEF, suspicion: { rates: { [THIEF]: 2 } } }
// #endregion

// #region nodes
const foe = (a: Agent): Ref => a.mostSuspected()
export const raider = defineTree({
  name: 'raider',
  root: reactiveSelector(
    sequence(
      hasClearShot('exposed', foe),
      walkToSpot('cover', (a) => ({ hiddenFrom: foe(a), apart: 30 }), wait(2)),
    ),
    sequence(suspects('uneasy', 0.5), lookFor('search', foe)),
    walkToNearest('mine', ORE, { within: 20 }, wait(3)),
  ),
})
// #endregion

const rock = { shape: 'circle', x: 400, y: 300, radius: 60, id: 'the rock' } as const
const ai = createAi(createWorld(), {
  level: { bounds: { x: 0, y: 0, width: 800, height: 600 }, obstacles: [rock] },
  machines: [guard],
  extensions: [navigation()],
})
const spawn = (x: number, y: number, options: AgentOptions): Agent =>
  agent(ai, attach(ai, addEntity(ai.world), { x, y, ...options }))
const sentry = spawn(250, 300, { kind: GUARD, machine: guard, steering: { maxSpeed: 60 }, perception })
const [thief, miner, ore] = [
  spawn(380, 200, { kind: THIEF, steering: {} }),
  spawn(50, 50, { steering: {} }),
  spawn(700, 50, { kind: ORE }),
]
console.log(fire(sentry, thief), fire(sentry, { x: 700, y: 300 }))
takeJob(miner)
while (sentry.state !== 'Aim') step(ai)
thief.target = sentry.self
takeCover(thief)
const states = new Set<string>()
for (; ai.tick < 900; step(ai)) states.add(sentry.state)
console.log(
  `The guard did ${[...states].join(', ')}. The miner is ${Math.round(miner.distanceTo(ore.self))} from the ore.`,
)
