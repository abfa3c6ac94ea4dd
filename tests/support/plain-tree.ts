/* A behaviour tree as it is usually taught: recursion over objects that hold their own state. Times are in ticks. */

const [SUCCESS, FAILURE, RUNNING] = ['success', 'failure', 'running']

/** `world` has `now`, a count `timeRunOut`, `log(line)`, and `answer(name, choices)`, which stands for what hooks decide. */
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

  /** Tries a child in place of the running one, which exits before anything is entered that can keep running. */
  function tryInstead(place) {
    const isChallenge = current >= 0 && place !== current
    if (isChallenge) world.challenged = children[current]
    const status = children[place].tick()
    if (isChallenge) world.challenged = undefined
    return status
  }

  function inTurn(onward, from) {
    for (let place = from; place < children.length; place++) {
      const status = place < current ? tryInstead(place) : children[place].tick()
      if (status === onward) continue
      if (current > place) children[current].halt()
      current = place
      return status
    }
    return onward
  }

  function waitOn() {
    if (count++ < amount) return true
    world.timeRunOut++
    return false
  }

  const scoresNow = () => children.map((_, place) => (results[place] ? 0 : world.answer(`${name}/${place}`, [0, 1, 2])))
  const isSureToRun = () =>
    kind === 'action' ||
    kind === 'wait' ||
    (!/condition|cored/.test(kind) && world.now >= readyAt && child.isSureToRun())

  const BODIES = {
    condition: () => world.answer(name, [SUCCESS, FAILURE]),
    action: () => world.answer(name, [SUCCESS, FAILURE, RUNNING, RUNNING, RUNNING]),
    wait: () => (waitOn() ? RUNNING : SUCCESS),
    sequence: () => inTurn(SUCCESS, Math.max(0, current)),
    selector: () => inTurn(FAILURE, Math.max(0, current)),
    reactiveSequence: () => inTurn(SUCCESS, 0),
    reactiveSelector: () => inTurn(FAILURE, 0),
    subtree: () => child.tick(),
    during: () => child.tick(),
    invert: () => ({ [SUCCESS]: FAILURE, [FAILURE]: SUCCESS, [RUNNING]: RUNNING })[child.tick()],
    timeout: () => (waitOn() ? child.tick() : FAILURE),
    cooldown: () => (world.now < readyAt ? FAILURE : child.tick()),
    repeat() {
      for (;;) {
        const before = world.timeRunOut
        const status = child.tick()
        if (status !== SUCCESS || ++count >= amount) return status
        if (world.timeRunOut === before) return RUNNING
      }
    },
    parallel() {
      for (const [place, each] of children.entries()) {
        if ((results[place] ?? RUNNING) === RUNNING) results[place] = each.tick()
        if (results.filter((result) => result === SUCCESS).length >= amount) return SUCCESS
        if (results.filter((result) => result === FAILURE).length > children.length - amount) return FAILURE
      }
      return RUNNING
    },
    reactiveScoredSelector() {
      for (results = []; Math.max(...scoresNow()) > 0;) {
        const [scores, best] = [scoresNow(), Math.max(...scoresNow())]
        const place = scores[current] === best ? current : scores.indexOf(best)
        results[place] = tryInstead(place)
        if (results[place] === FAILURE) continue
        if (place !== current) children[current]?.halt()
        current = place
        return results[place]
      }
      return FAILURE
    },
    scoredSelector() {
      for (;;) {
        const scores = scoresNow()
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
    isSureToRun,
    tick() {
      if (!isRunning && ['action', 'wait', 'during'].includes(kind) && isSureToRun()) world.challenged?.halt()
      if (!isRunning && (kind === 'action' || kind === 'during')) world.log(`enter ${name}`)
      const status = BODIES[kind]()
      if (status === RUNNING) isRunning = true
      else end(status)
      return status
    },
    halt: () => isRunning && end('interrupted'),
  }
}
