import { steeringSystem } from 'prowl-ecs'
import { expect, test } from 'vitest'
import * as YUKA from 'yuka'
import { forceOf, makeAi, range, seeded, walker } from '../../../support/world'

const placeOf = ({ x, y }) => new YUKA.Vector3(x, 0, y)

function vehicleOf(a) {
  const vehicle = new YUKA.Vehicle()
  vehicle.position.copy(placeOf(a))
  vehicle.velocity.set(a.vx, 0, a.vy)
  vehicle.rotation.fromEuler(0, Math.atan2(a.heading.x, a.heading.y), 0)
  return Object.assign(vehicle, { maxSpeed: a.maxSpeed })
}

const PEERS = {
  seek: (other) => [[other], new YUKA.SeekBehavior(placeOf(other))],
  flee: (other) => [[other], new YUKA.FleeBehavior(placeOf(other), Infinity)],
  pursue: (other) => [[other.self], new YUKA.PursuitBehavior(vehicleOf(other))],
  evade: (other) => [[other.self], new YUKA.EvadeBehavior(vehicleOf(other), Infinity)],
  separate: () => [[], new YUKA.SeparationBehavior()],
  align: () => [[], new YUKA.AlignmentBehavior()],
  cohere: () => [[], new YUKA.CohesionBehavior()],
}

test.each(Object.keys(PEERS))('at gain 1, %s is within 0.1%% of Yuka', (name) => {
  const draw = seeded(5)
  for (let trial = 0; trial < 200; trial++) {
    const ai = makeAi({ capacity: 9, kernels: trial % 10 ? 'js' : 'simd' })
    const steering = () => ({ maxSpeed: draw(140, 200), maxForce: 1e9, neighborRadius: 500, idle: 'coast' })
    const [a, ...others] = range(2 + (trial % 7), () =>
      walker(ai, draw(-99, 99), draw(-99, 99), steering(), { vx: draw(-90, 90), vy: draw(-90, 90) }),
    )
    const [argument, behavior] = PEERS[name](others[0])
    a.steer[name](...argument, { gain: 1 })
    steeringSystem(ai)
    const expected = behavior.calculate(
      Object.assign(vehicleOf(a), { neighbors: others.map(vehicleOf) }),
      new YUKA.Vector3(),
    )
    expect(placeOf(forceOf(a)).distanceTo(expected)).toBeLessThan(expected.length() / 1000)
  }
})
