import type { Place, Ref } from '../../index.js'
import { LiveAtlas } from '../atlas.js'
import type { Question, Walk, Work } from '../groups/places.js'
import { choosePlaces, type Member } from '../groups/sharing.js'
import { USUAL_SPEED_RADII } from '../search/doors.js'
import { Ends, Planner } from '../search/planner.js'
import { Asked, MANNER_BITS } from './data.js'
import { Ledger } from './ledger.js'
import { Queue } from './queue.js'
import { Traffic } from './traffic.js'

/** Where the values are in the board's `gathering`, and then those of each member. */
const enum Head {
  Group,
  X,
  Y,
  Floor,
  OpensDoors,
  Size,
}
const enum Each {
  Ref,
  X,
  Y,
  Floor,
  Radius,
  Moves,
  Keys,
  Size,
}

/** In steps: the fixed work of one question, and the most that the search for one place may take. */
const STEPS_PER_QUESTION = 16
const MOST_STEPS_TO_A_PLACE = 2000

/**
 * Chooses the places of one group after another, under the budget. The board saves the group as it stood and the count of
 * steps, and after a restore the work is done again as far as that, at no charge.
 */
export class Gathering {
  private work: Work<Map<Member, Place>> | undefined = undefined
  /** What the work has last yielded, how many steps it has been taken, and the board's list that it is about. */
  private next: IteratorResult<Question | number, Map<Member, Place>> = { value: 0 }
  private steps = 0
  private about: readonly number[] | undefined = undefined

  constructor(
    private readonly traffic: Traffic,
    private readonly planner: Planner,
    private readonly atlas: LiveAtlas,
  ) {}

  /** Returns false if the budget has run out. */
  run(queue: Queue): boolean {
    const { board } = this.traffic
    const ledger = this.atlas.ledger as Ledger
    while (board.gathering[0] || (queue.unplacedCount > 0 && this.begin(queue))) {
      const about = board.gathering[0] as readonly number[]
      if (!this.work || this.about !== about || this.steps !== board.gatheringSteps[0]) this.replay(about)
      while (!this.next.done) {
        if (ledger.stepsLeft <= 0) return false
        this.advance(ledger)
        board.gatheringSteps[0] = this.steps
      }
      this.finish(about, this.next.value, queue)
    }
    return true
  }

  /** Notes the first group that has members without places. False if there is none. */
  private begin({ unplaced, unplacedCount }: Queue): boolean {
    const {
      board,
      routes,
      components: { Position, Body },
    } = this.traffic
    const { request } = routes.columns
    const first = unplaced.subarray(0, unplacedCount).find((entity) => request[entity]?.[Asked.IsUnplaced] === 1)
    if (first === undefined) return false
    const asked = request[first] as readonly number[]
    const about = [
      asked[Asked.Group],
      asked[Asked.X],
      asked[Asked.Y],
      asked[Asked.Manner] >> MANNER_BITS,
      asked[Asked.OpenDoors],
    ]
    for (const entity of this.traffic.membersOf(asked[Asked.Group])) {
      const isFinite = Math.abs(Position.x[entity] + Position.y[entity]) < Infinity
      about.push(
        Body.ref[entity],
        isFinite ? Position.x[entity] : asked[Asked.X],
        isFinite ? Position.y[entity] : asked[Asked.Y],
        this.traffic.bodies.floorOf(entity),
        Body.radius[entity],
        this.traffic.bodies.movesOf(entity),
        asked[Asked.OpenDoors] ? this.traffic.bodies.keysOf(entity) & this.atlas.shapes.keyBits : 0,
      )
    }
    board.gathering[0] = about
    return true
  }

  private membersOf(about: readonly number[]): Member[] {
    return Array.from({ length: (about.length - Head.Size) / Each.Size }, (_, index) => {
      const at = Head.Size + index * Each.Size
      return {
        ref: about[at + Each.Ref] as Ref,
        x: about[at + Each.X],
        y: about[at + Each.Y],
        floor: about[at + Each.Floor],
        radius: about[at + Each.Radius],
        moves: about[at + Each.Moves],
        keys: about[at + Each.Keys],
      }
    })
  }

  private replay(about: readonly number[]): void {
    this.work = choosePlaces(this.membersOf(about), { x: about[Head.X], y: about[Head.Y], floor: about[Head.Floor] })
    this.about = about
    this.next = { value: 0 }
    this.steps = 0
    while (this.steps < this.traffic.board.gatheringSteps[0]) this.advance(undefined)
  }

  private advance(ledger: Ledger | undefined): void {
    const asked = this.next.value as Question | number
    const answer = typeof asked === 'number' ? undefined : this.answer(asked, ledger)
    if (ledger) ledger.stepsLeft -= typeof asked === 'number' ? asked : STEPS_PER_QUESTION + this.planner.steps
    this.next = (this.work as Work<Map<Member, Place>>).next(answer)
    this.steps++
  }

  private answer(question: Question, ledger: Ledger | undefined): Walk | undefined {
    const { planner } = this
    const { start, goal, route } = planner
    const { radius, moves, keys } = question.walker
    const mesh = this.atlas.meshFor(this.atlas.share({ radius, moves, breaks: false }))
    ledger?.enter(mesh)
    ;({ x: start.x, y: start.y, floor: start.floor = 0 } = question.from)
    ;({ x: goal.x, y: goal.y } = question.to)
    goal.floor =
      question.to.floor ??
      mesh.shapes.storeys.floorAtEnd({
        x: start.x,
        y: start.y,
        toX: goal.x,
        toY: goal.y,
        size: radius,
        floor: start.floor,
      })
    planner.doors.opens = this.about?.[Head.OpensDoors] === 1
    planner.doors.only = undefined
    planner.doors.keys = keys
    planner.doors.speed = USUAL_SPEED_RADII * radius
    const ends = planner.findEnds(mesh, true)
    if (ends === Ends.Lost || !(question.endOnly || planner.findRoute(MOST_STEPS_TO_A_PLACE))) return undefined
    let length = 0
    for (let index = 1; !question.endOnly && index < route.count; index++) length += route.legLength(index)
    const { x, y } = ends === Ends.Joined ? question.to : planner.to
    return { x, y, floor: planner.to.floor, length }
  }

  /** Those for whom there is no room go as near to the group's goal as they can. */
  private finish(about: readonly number[], places: Map<Member, Place>, queue: Queue): void {
    const { traffic } = this
    const { board, bodies, routes } = traffic
    const byRef = new Map([...places].map(([{ ref }, place]) => [ref, place]))
    for (let at = Head.Size; at < about.length; at += Each.Size) {
      const entity = bodies.entityOf(about[at] as Ref)
      const asked = (traffic.isTravelling(entity) ? routes.columns.request[entity] : undefined) as number[] | undefined
      if (!asked?.[Asked.IsUnplaced] || asked[Asked.Group] !== about[Head.Group]) continue
      const { x = asked[Asked.X], y = asked[Asked.Y], floor = about[Head.Floor] } = byRef.get(about[at] as Ref) ?? {}
      asked[Asked.PlaceX] = x
      asked[Asked.PlaceY] = y
      asked[Asked.IsUnplaced] = 0
      asked[Asked.PlaceFloor] = floor
      traffic.adopt(entity)
      if (!bodies.isAsleep(entity)) queue.add(entity)
    }
    board.gathering[0] = this.work = this.about = undefined
    board.gatheringSteps[0] = board.restarts[0] = 0
  }
}
