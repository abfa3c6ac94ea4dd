import library from 'behaviortree'

const { BehaviorTree, Selector, Sequence, Task, SUCCESS, FAILURE, RUNNING } = library

/** The `trees` workload in the behaviortree package. All agents share one tree, each with a blackboard of its own. */
export function behaviorTrees({ agentCount }) {
  const condition = (test) => new Task({ run: (own) => (test(own) ? SUCCESS : FAILURE) })
  const chore = (hunger, fatigue) =>
    new Task({
      start: (own) => void (own.ticksLeft = 5 + Math.floor(16 * Math.random())),
      run(own) {
        if (--own.ticksLeft > 0) return RUNNING
        own.finished++
        own.hunger += hunger
        own.fatigue += fatigue
        return SUCCESS
      },
    })
  const sequence = (...nodes) => new Sequence({ nodes })
  const tree = new Selector({
    nodes: [
      sequence(
        condition((own) => own.hunger >= 4),
        chore(0, 1),
        chore(-4, 0),
      ),
      sequence(
        condition((own) => own.fatigue >= 6),
        chore(1, -6),
      ),
      sequence(chore(1, 1), chore(1, 1)),
    ],
  })
  const agents = Array.from(
    { length: agentCount },
    () => new BehaviorTree({ tree, blackboard: { ticksLeft: 0, finished: 0, hunger: 0, fatigue: 0 } }),
  )
  return {
    name: 'behaviortree',
    step() {
      for (const agent of agents) agent.step()
    },
    work: () => ({ finished: agents.reduce((sum, { blackboard }) => sum + blackboard.finished, 0) }),
  }
}
