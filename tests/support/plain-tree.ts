/* A behaviour tree as it is usually taught: recursion over objects that hold their own state. Times are in ticks. */

const [SUCCESS, FAILURE, RUNNING] = ['success', 'failure', 'running']

/** `world` has `now`, `log(line)`, and `answer(name, choices)`, which stands for what hooks decide. */
export function plainTree({ kind, name, amount, children: shapes = [] }, world) {
  const children = shapes.map((shape) => plainTree(shape, world))
  const [child] = children
  let [isRunning, current, count, results, readyAt] = [false, -1, 0, [], 0]

  function end(outcome) {
    for (const each of children) each.halt()
    if (kind === 'action' || kind === 'during') world.log(`exit ${name} ${outcome}`)
    if (kind === 'cooldown' && (isRunning || outcome === SUCCESS)) readyAt = world.now + amount
    ;[isRunning, current, count, results] = [false, -1, 0, []]
  }

  function inTurn(onward, from) {
    for (let place = from; place < children.length; place++) {
      const status = children[place].tick()
      if (status === onward) continue
      if (current > place) children[current].halt()
      current = place
      return status
    }
    return onward
  }

  const BODIES = {
    condition: () => world.answer(name, [SUCCESS, FAILURE]),
    action: () => world.answer(name, [SUCCESS, FAILURE, RUNNING, RUNNING, RUNNING]),
    wait: () => (count++ < amount ? RUNNING : SUCCESS),
    sequence: () => inTurn(SUCCESS, Math.max(0, current)),
    selector: () => inTurn(FAILURE, Math.max(0, current)),
    reactiveSequence: () => inTurn(SUCCESS, 0),
    reactiveSelector: () => inTurn(FAILURE, 0),
    subtree: () => child.tick(),
    during: () => child.tick(),
    invert: () => ({ [SUCCESS]: FAILURE, [FAILURE]: SUCCESS, [RUNNING]: RUNNING })[child.tick()],
    timeout: () => (count++ < amount ? child.tick() : FAILURE),
    cooldown: () => (world.now < readyAt ? FAILURE : child.tick()),
    repeat() {
      const status = child.tick()
      return status === SUCCESS && ++count < amount ? RUNNING : status
    },
    parallel() {
      for (const [place, each] of children.entries()) {
        if ((results[place] ?? RUNNING) === RUNNING) results[place] = each.tick()
        if (results.filter((result) => result === SUCCESS).length >= amount) return SUCCESS
        if (results.filter((result) => result === FAILURE).length > children.length - amount) return FAILURE
      }
      return RUNNING
    },
    scoredSelector() {
      for (;;) {
        const scores = children.map((_, place) => (results[place] ? 0 : world.answer(`${name}/${place}`, [0, 1, 2])))
        if (current < 0 && Math.max(...scores) === 0) return FAILURE
        if (current < 0) current = scores.indexOf(Math.max(...scores))
        const status = children[current].tick()
        if (status !== FAILURE) return status
        results[current] = FAILURE
        current = -1
      }
    },
  }

  return {
    tick() {
      if (!isRunning && (kind === 'action' || kind === 'during')) world.log(`enter ${name}`)
      const status = BODIES[kind]()
      if (status === RUNNING) isRunning = true
      else end(status)
      return status
    },
    halt: () => isRunning && end('interrupted'),
  }
}
