import * as YUKA from 'yuka'
import { createIndex, createWander, Image, listShifts, placeVehicle, readAgents, wrapAround } from './yuka-flock.mjs'

const PREDATOR = 1
const RANGE = 100
/** As in Prowl, an enemy that is in view stays so out to here. */
const KEEP_RANGE = 110
const CONE_COSINE = Math.cos((75 * Math.PI) / 180)

class Wander extends YUKA.State {
  enter(owner) {
    owner.stateChanges++
    owner.wander.active = true
    // As in Prowl, it sets off straight ahead. Resuming the old turn would swing the enemy back into view.
    owner.wander._targetLocal.set(0, 0, owner.wander.radius)
  }
  exit(owner) {
    owner.wander.active = false
  }
  execute(owner) {
    if (owner.enemy) owner.machine.changeTo(owner.isPredator ? 'chase' : 'evade')
  }
}

class React extends YUKA.State {
  enter(owner) {
    owner.stateChanges++
    owner.reaction.active = true
    this.execute(owner)
    if (owner.friend) owner.sendMessage(owner.friend, 'WARNING', 0.25)
  }
  exit(owner) {
    owner.reaction.active = false
  }
  execute(owner) {
    if (!owner.enemy) owner.machine.changeTo('wander')
    else if (owner.isPredator) owner.reaction.evader = owner.enemy
    else owner.reaction.pursuer = owner.enemy
  }
}

class Animal extends YUKA.Vehicle {
  enemy = null
  image = new Image()
  warnings = 0
  stateChanges = -1
  cell = -1
  heading = new YUKA.Vector3()
  steadyIn = 0

  constructor(isPredator, friend) {
    super()
    this.isPredator = isPredator
    this.friend = friend
    this.wander = Object.assign(createWander(), { active: false })
    this.reaction = Object.assign(isPredator ? new YUKA.PursuitBehavior() : new YUKA.EvadeBehavior(null, Infinity), {
      active: false,
      weight: 8,
    })
    this.steering.add(this.reaction).add(this.wander)
    this.machine = new YUKA.StateMachine(this)
    this.machine.add('wander', new Wander())
    this.machine.add(isPredator ? 'chase' : 'evade', new React())
    this.machine.changeTo('wander')
  }

  handleMessage() {
    this.warnings++
    return true
  }
}

/**
 * Yuka's own Vision tests meshes and takes an arc cosine for each point. This uses its vectors, rays and
 * spheres directly, tests occlusion only for a new nearest, and so is the faster way to write it.
 */
function createSight(obstacleIndex, side) {
  const shifts = []
  const eye = new YUKA.Vector3()
  const trial = new Image()
  const candidates = []
  const obstacles = []
  const ray = new YUKA.Ray()
  const hit = new YUKA.Vector3()
  let queried = false
  const isInView = (animal, other, distanceSquared) => {
    ray.direction.subVectors(other.position, animal.position).normalize()
    if (ray.direction.dot(animal.heading) < CONE_COSINE) return false
    if (!queried) obstacleIndex.query(animal.position, KEEP_RANGE + 15, obstacles)
    queried = true
    ray.origin.copy(animal.position)
    return !obstacles.some(
      ({ sphere }) => ray.intersectBoundingSphere(sphere, hit) && hit.squaredDistanceTo(ray.origin) < distanceSquared,
    )
  }
  return (animal, enemies) => {
    let nearest = null
    let least = RANGE * RANGE
    const last = animal.enemy?.vehicle
    queried = false
    listShifts(animal.position, RANGE, side, shifts)
    for (let at = 0; at < shifts.length; at += 2) {
      eye.set(animal.position.x + shifts[at], 0, animal.position.z + shifts[at + 1])
      for (const candidate of enemies.query(eye, RANGE, candidates)) {
        const distanceSquared = eye.squaredDistanceTo(candidate.position)
        if (
          distanceSquared > least ||
          !isInView(animal, trial.show(candidate, shifts[at], shifts[at + 1]), distanceSquared)
        )
          continue
        nearest = animal.image.show(candidate, shifts[at], shifts[at + 1])
        least = distanceSquared
      }
    }
    if (nearest || !last) return nearest
    const shiftAlong = (axis) => side * Math.round((last.position[axis] - animal.position[axis]) / side)
    const image = animal.image.show(last, shiftAlong('x'), shiftAlong('z'))
    const distanceSquared = animal.position.squaredDistanceTo(image.position)
    return distanceSquared <= KEEP_RANGE * KEEP_RANGE && isInView(animal, image, distanceSquared) ? image : null
  }
}

/** Prowl's rule: the heading follows the velocity, but for 0.3 s after a sharp turn it does so gradually. */
function turnSteadily(animal) {
  const { heading, velocity } = animal
  const speed = velocity.length()
  const isGradual = animal.steadyIn-- > 0
  if (speed < 0.25) return
  if (heading.dot(velocity) < speed / 32) animal.steadyIn = 18
  const step = (12 / 60) * Math.min(1, speed / (0.3 * animal.maxSpeed))
  if (!isGradual || heading.dot(velocity) >= Math.cos(step) * speed)
    return void heading.copy(velocity).divideScalar(speed)
  const sine = Math.sin(step) * (heading.x * velocity.z < heading.z * velocity.x ? -1 : 1)
  heading.set(heading.x * Math.cos(step) - heading.z * sine, 0, heading.z * Math.cos(step) + heading.x * sine)
}

export function yukaHunt(ai) {
  const side = ai.level.bounds.width
  const manager = new YUKA.EntityManager()
  const predators = createIndex(side, ai.agentCount * 0.05)
  const prey = createIndex(side, ai.agentCount * 0.95)
  const obstacleIndex = createIndex(side, ai.level.obstacles.length)
  for (const { x, y, radius } of ai.level.obstacles) {
    // Those that can be seen across the seam are also listed where they are seen, in the cells at the edge.
    const shifts = listShifts({ x: x - side / 2, z: y - side / 2 }, KEEP_RANGE + radius, side, [])
    for (let at = 0; at < shifts.length; at += 2) {
      const position = new YUKA.Vector3(x - side / 2 + shifts[at], 0, y - side / 2 + shifts[at + 1])
      obstacleIndex.updateEntity({ position, sphere: new YUKA.BoundingSphere(position, radius) })
    }
  }
  let lastPrey = null
  for (const start of readAgents(ai)) {
    const isPredator = start.kind === PREDATOR
    const animal = placeVehicle(new Animal(isPredator, isPredator ? null : lastPrey), start)
    animal.heading.copy(animal.velocity).normalize()
    if (!isPredator) lastPrey = animal
    manager.add(animal)
  }
  const animals = manager.entities
  const findEnemy = createSight(obstacleIndex, side)
  const total = (count) => animals.reduce((sum, animal) => sum + count(animal), 0)
  return {
    name: 'yuka',
    step() {
      for (const animal of animals)
        animal.cell = (animal.isPredator ? predators : prey).updateEntity(animal, animal.cell)
      for (const animal of animals) {
        animal.enemy = findEnemy(animal, animal.isPredator ? prey : predators)
        animal.machine.update()
      }
      manager.update(1 / 60)
      wrapAround(animals, side)
      for (const animal of animals) turnSteadily(animal)
    },
    work: () => ({
      seeingShare: total(({ enemy }) => (enemy ? 1 : 0)) / animals.length,
      stateChanges: total(({ stateChanges }) => stateChanges),
      warnings: total(({ warnings }) => warnings),
    }),
  }
}
