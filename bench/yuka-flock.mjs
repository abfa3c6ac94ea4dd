import * as YUKA from 'yuka'

/** Copies the agents of a Prowl run that has not started, so that both sides begin alike. */
export function readAgents(ai) {
  const { Position, Velocity, Body } = ai.components
  const half = ai.level.bounds.width / 2
  return Array.from({ length: ai.agentCount }, (_, index) => ({
    x: Position.x[index + 1] - half,
    z: Position.y[index + 1] - half,
    vx: Velocity.x[index + 1],
    vz: Velocity.y[index + 1],
    kind: Body.kind[index + 1],
  }))
}

export function placeVehicle(vehicle, { x, z, vx, vz }) {
  vehicle.position.set(x, 0, z)
  vehicle.velocity.set(vx, 0, vz)
  vehicle.lookAt(new YUKA.Vector3(x + vx, 0, z + vz))
  vehicle.maxSpeed = 100
  vehicle.maxForce = 200
  return vehicle
}

export function wrapAround(vehicles, side) {
  for (const { position } of vehicles) {
    position.x -= side * Math.round(position.x / side)
    position.z -= side * Math.round(position.z / side)
  }
}

/** Yuka's query visits every cell, so fewer and larger cells than usual are its fastest. */
export function createIndex(side, entities) {
  const cells = Math.max(1, Math.round(1.9 * entities ** 0.25))
  return new YUKA.CellSpacePartitioning(side, 1, side, cells, 1, cells)
}

/** The shifts by which a circle has to be moved to meet all that it touches in a wrapped square, as x, z, x, z... */
export function listShifts({ x, z }, radius, side, shifts) {
  const across = Math.abs(x) + radius > side / 2 ? -Math.sign(x) * side : 0
  const down = Math.abs(z) + radius > side / 2 ? -Math.sign(z) * side : 0
  shifts.length = 0
  shifts.push(0, 0)
  if (across) shifts.push(across, 0)
  if (down) shifts.push(0, down)
  if (across && down) shifts.push(across, down)
  return shifts
}

/** A vehicle as it is seen across the seam, which Yuka does not know of. */
export class Image {
  active = true
  position = new YUKA.Vector3()

  show(vehicle, shiftX, shiftZ) {
    this.vehicle = vehicle
    this.velocity = vehicle.velocity
    this.position.set(vehicle.position.x - shiftX, 0, vehicle.position.z - shiftZ)
    return this
  }

  getDirection(result) {
    return this.vehicle.getDirection(result)
  }

  getSpeed() {
    return this.vehicle.getSpeed()
  }
}

/** Makes an index's answers reach across the seam. The images in one are good until the next. */
function joinEdges(index, side) {
  const query = index.query.bind(index)
  const [shifts, beyond, images, place] = [[], [], [], new YUKA.Vector3()]
  index.query = (position, radius, result) => {
    query(position, radius, result)
    listShifts(position, radius, side, shifts)
    for (let at = 2, used = 0; at < shifts.length; at += 2)
      for (const other of query(place.set(position.x + shifts[at], 0, position.z + shifts[at + 1]), radius, beyond))
        if (place.squaredDistanceTo(other.position) <= radius * radius)
          result.push((images[used++] ??= new Image()).show(other, shifts[at], shifts[at + 1]))
    return result
  }
  return index
}

/** Drives a vehicle up to its top speed along gentle curves, about as hard as Prowl's wander does. */
export function createWander() {
  return new YUKA.WanderBehavior(60, 60, 600)
}

export function yukaFlock(ai) {
  const side = ai.level.bounds.width
  const manager = new YUKA.EntityManager()
  manager.spatialIndex = joinEdges(createIndex(side, ai.agentCount), side)
  const behaviors = [
    [YUKA.SeparationBehavior, 300],
    [YUKA.AlignmentBehavior, 60],
    [YUKA.CohesionBehavior, 30],
  ]
  for (const start of readAgents(ai)) {
    const vehicle = placeVehicle(new YUKA.Vehicle(), start)
    vehicle.updateNeighborhood = true
    vehicle.neighborhoodRadius = 25
    for (const [Behavior, weight] of behaviors) vehicle.steering.add(Object.assign(new Behavior(), { weight }))
    vehicle.steering.add(createWander())
    manager.add(vehicle)
  }
  return {
    name: 'yuka',
    step() {
      manager.update(1 / 60)
      wrapAround(manager.entities, side)
    },
    work: () => ({
      meanNeighbors:
        manager.entities.reduce((sum, vehicle) => sum + vehicle.neighbors.length, 0) / manager.entities.length,
    }),
  }
}
