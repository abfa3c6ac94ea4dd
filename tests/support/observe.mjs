// What a user can observe of a run, as a digest. It uses the released API alone, so it runs on any build.
import { createHash } from 'node:crypto'
import { agent, listAgents, onEvent } from 'prowl-ecs'

const without = (object, keys) => Object.entries(object).filter(([key]) => !keys.includes(key))

function describeAgent(ai, ref, unseen) {
  const a = agent(ai, ref)
  const { x, y, vx, vy, heading, state, arrived, stuck, attention } = a
  return [
    ref,
    x,
    y,
    vx,
    vy,
    heading,
    state,
    state && Object.fromEntries(without(a.data, unseen)),
    a.timeInState,
    arrived,
    stuck,
    attention,
  ]
}

/** Follows a world. Call `note` after each tick; `digest` stands for every agent and event noted so far, but for the `unseen` fields of data. */
export function observe(ai, unseen = []) {
  const hash = createHash('sha256')
  onEvent(ai, (event) => hash.update(JSON.stringify(without(event, ['replayed']).sort())))
  return {
    note: () => hash.update(JSON.stringify(listAgents(ai).map((ref) => describeAgent(ai, ref, unseen)))),
    digest: () => hash.copy().digest('hex').slice(0, 16),
  }
}

/** Runs an action, and returns the names of the WebAssembly functions that worlds made in it have called. */
export function kernelsCalledBy(action) {
  const called = new Set()
  const { Instance } = WebAssembly
  WebAssembly.Instance = function (module, imports) {
    const spies = Object.entries(new Instance(module, imports).exports).map(([name, kernel]) => [
      name,
      (...values) => called.add(name) && kernel(...values),
    ])
    return { exports: Object.fromEntries(spies) }
  }
  try {
    action()
  } finally {
    WebAssembly.Instance = Instance
  }
  return [...called].sort()
}
