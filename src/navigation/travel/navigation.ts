import type { Sketch } from '../../extend/index.js'
import { checks, countLevelEdits, levelCache } from '../../extend/index.js'
import type { Ref } from '../../index.js'
import { agent, type Ai, defineExtension, type Extension } from '../../index.js'
import { atlasOf, type LiveAtlas } from '../atlas.js'
import { distanceLeft } from '../go-to.js'
import { PLANNING } from '../planning.js'
import { Parties } from '../searching/parties.js'
import { dropOldBlockers } from './blockers.js'
import { Asked, boardSchema, Gate, NAVIGATION, travellerSchema } from './data.js'
import { Dispatcher, MOST_STEPS } from './dispatcher.js'
import { EditCheck, noteEdit } from './edits.js'
import { tendGate } from './gates.js'
import { GUIDING_SECONDS } from './guide.js'
import { Ledger } from './ledger.js'
import { Queue } from './queue.js'
import { noteUnsettled, regroup } from './regrouping.js'
import { Rides } from './rides.js'
import { type Traffic, trafficOf } from './traffic.js'
import { Upkeep } from './upkeep.js'

/** How much planning `navigation()` does in a tick. */
export interface NavigationOptions {
  /** One tick's planning effort, in units of eight polygons visited. What is beyond it waits. Default 1500. */
  budget?: number
}

const DEFAULT_BUDGET = 1500
const STEPS_PER_UNIT = 8

/** The parts of navigation's work in one tick, for one level. */
class Rounds {
  private readonly traffic: Traffic
  private readonly atlas: LiveAtlas
  private readonly queue: Queue
  private readonly upkeep: Upkeep
  private readonly editCheck: EditCheck
  private readonly dispatcher: Dispatcher
  private readonly rides: Rides
  private readonly parties: Parties

  constructor(private readonly ai: Ai) {
    this.traffic = trafficOf(ai)
    this.atlas = atlasOf(ai)
    this.queue = new Queue(this.traffic)
    this.upkeep = new Upkeep(this.traffic, this.atlas.doors)
    this.editCheck = new EditCheck(this.traffic, this.atlas.doors)
    this.rides = new Rides(this.traffic)
    this.parties = new Parties(this.traffic)
    this.dispatcher = new Dispatcher(this.traffic, this.queue, this.atlas, this.rides)
  }

  marks(entity: number): Sketch[] {
    return this.parties.marks(entity)
  }

  run(steps: number): void {
    dropOldBlockers(this.traffic)
    const { board } = this.traffic
    const ledger = this.atlas.catchUp().ledger as Ledger
    const edits = board.edits[0]
    // One who is waiting for tiles is given back what edits take away, or constant edits would keep it waiting for ever.
    const refund = edits ? ledger.settle() * board.wantsTiles[0] : 0
    board.edits[0] = undefined
    if (board.unsettled[0] && !board.gathering[0] && this.ai.tick % Math.ceil(this.ai.tickRate) === 0)
      regroup(this.traffic)
    if (board.sought[0]) this.parties.run()
    this.tendTravellers(edits)
    // Those who are stuck may have found new blockers.
    if (board.edits[0]) this.atlas.catchUp().ledger?.settle()
    if (ledger.expire() || edits || board.edits[0]) this.dispatcher.forgetSearches()
    this.atlas.dropIdleMeshes()
    this.dispatcher.run(steps + refund)
    if (this.atlas.shapes.doorCount > 0) this.openDoors()
  }

  private tendTravellers(edits: readonly number[] | undefined): void {
    const { traffic, queue, upkeep, editCheck } = this
    const { bodies, travellers, routes } = traffic
    const { tick, tickRate } = this.ai
    const { ref } = traffic.components.Body
    const guidingTicks = Math.ceil(GUIDING_SECONDS * tickRate)
    const { shapes } = this.atlas
    // By a link, an edit that is anywhere may lie on a cheaper way.
    editCheck.lowestCost = shapes.links.size > 0 ? 0 : shapes.lowestCost
    this.rides.beginTick()
    queue.clear()
    for (let place = 0, count = bodies.awakeCount; place < count; place++) {
      const entity = bodies.awakeAt(place)
      if (travellers.isRiding[entity]) this.rides.carry(entity)
      else if (travellers.gate[entity] !== Gate.None && traffic.isUpToDate(entity))
        tendGate(traffic, this.rides, shapes, entity)
      if (travellers.isRiding[entity]) continue
      if (!traffic.isTravelling(entity)) {
        // Its request may come back with a state, and has to be planned afresh then.
        travellers.ticket[entity] = travellers.queued[entity] = 0
        if (traffic.routes.lostLeaderOf(entity) !== 0 && (tick + ref[entity]) % guidingTicks === 0)
          queue.followers[queue.followerCount++] = entity
        continue
      }
      if (traffic.isUnplaced(entity)) {
        queue.addUnplaced(entity)
        continue
      }
      // A search that has been answered stands, until it has somewhere to go again.
      if (
        travellers.searches[entity] &&
        traffic.isUpToDate(entity) &&
        (routes.columns.arrived[entity] || routes.columns.failed[entity])
      )
        continue
      upkeep.tend(entity, tick)
      if (edits) noteUnsettled(traffic, entity, edits)
      if (edits && !travellers.queued[entity]) editCheck.check(entity, edits)

      queue.add(entity)
    }
  }

  private openDoors(): void {
    const { entities, count } = this.queue
    for (let place = 0; place < count; place++)
      if (this.traffic.travellers.openDoors[entities[place]]) this.upkeep.openDoorAhead(entities[place])
  }
}

function createRounds(ai: Ai): Rounds {
  return new Rounds(ai)
}

function describeTraveller(ai: Ai, entity: number): Record<string, unknown> | undefined {
  const traffic = trafficOf(ai)
  if (!traffic.isTravelling(entity)) return undefined
  const { x, y, target, queued, partial, gate, gateKey } = traffic.travellers
  const next = gate[entity] ? atlasOf(ai).shapes.withKey(gateKey[entity]) : undefined
  return {
    ...(traffic.travellers.searches[entity] && {
      searchingFor: `#${traffic.routes.columns.request[entity]?.[Asked.Target]}`,
    }),
    goal: target[entity] === 0 ? [x[entity], y[entity]] : `#${target[entity]}`,
    plan: queued[entity] ? 'waiting' : partial[entity] ? 'cannot reach the goal' : 'reaches the goal',
    distanceLeft: distanceLeft(agent(ai, traffic.components.Body.ref[entity] as Ref)),
    ...(next && { [next.role === 'link' ? 'nextLink' : 'nextWall']: next.source?.id }),
  }
}

/** A sleeper's path is checked against no edit, so it is planned again if there has been any. */
function catchUpOnEdits(ai: Ai, entity: number): void {
  const traffic = trafficOf(ai)
  const { editsSeen } = traffic.travellers
  if (editsSeen[entity] !== countLevelEdits(ai) && traffic.isTravelling(entity)) traffic.enqueue(entity)
  editsSeen[entity] = 0
}

/** The extension that `goTo` needs. */
export function navigation(options: NavigationOptions = {}): Extension {
  checks.checkKeys('The options of navigation', options, ['budget'])
  const steps = Math.min(
    STEPS_PER_UNIT * checks.checkInteger('budget', options.budget ?? DEFAULT_BUDGET, 1),
    MOST_STEPS,
  )
  const extension = defineExtension({
    name: NAVIGATION,
    after: 'messaging',
    needs: ['obstacles', 'steering', 'followPath'],
    offers: PLANNING,
    agentData: travellerSchema,
    worldData: boardSchema,
    onStart: (ai) => void atlasOf(ai).shapes.all(),
    run: (ai) => levelCache(ai, createRounds).run(steps),
    onLevelEdit: (ai, edit) => noteEdit(trafficOf(ai).board, edit),
    onSleep: (ai, entity) =>
      void (trafficOf(ai).travellers.editsSeen[entity] = countLevelEdits(ai) - (trafficOf(ai).board.edits[0] ? 1 : 0)),
    onWake: catchUpOnEdits,
    inspect: describeTraveller,
  })
  return extension as Extension
}
