// AssemblyScript. The twin of `Crowd.writeFields`, in ../avoidance/crowd.ts.
import { BehaviorBit, Flag } from '../../../components/flags'
import { address, double, float, result, setWord, word } from '../../kernels/assembly/blocks'
import { BATCH_AREA, Block, Result } from '../../kernels/layout'
import { CrowdField, MAX_GIANTS, PRESSING_RANK, Scratch } from '../kernel-constants'

/** Bytes from one field of the crowd to the next. */
let fieldBytes: usize = 0
export let giants = 0

// @inline
export function scratch(part: i32, index: i32 = 0): usize {
  return BATCH_AREA + ((<usize>(part + index)) << 2)
}

// @inline
export function fieldAt(place: usize, field: i32): usize {
  return place + <usize>field * fieldBytes
}

/** Returns how many giants there are. It also gives the results `UsualRadius` and `HasBystanders`. */
export function writeCrowd(members: i32, fieldWords: i32, cellSize: f64): i32 {
  fieldBytes = (<usize>fieldWords) << 2
  giants = 0
  let largest: f32 = 0
  let hasBystanders = false
  for (let place = 0; place < members; place++) {
    const entity = word(Block.Sorted, place)
    const flags = word(Block.Flags, entity)
    const radius = float(Block.Radius, entity)
    const avoids = (word(Block.Active, entity) & BehaviorBit.AvoidAgents) != 0 && !(flags & Flag.Sidelined)
    const isAbsent = (flags & (Flag.Carried | Flag.Invalid)) != 0
    const isGiant = !isAbsent && 2 * <f64>radius > cellSize && giants < MAX_GIANTS
    if (isGiant) store<i32>(scratch(Scratch.Giants, giants++), place)
    else if (radius > largest) largest = radius
    if (!avoids && float(Block.MotionX, entity) == 0 && float(Block.MotionY, entity) == 0) hasBystanders = true
    const rank = double(Block.RightOfWay, entity) + (flags & Flag.Pressing ? PRESSING_RANK : 0)
    const own = address(Block.Records, place)
    setWord(Block.Candidates, entity, place)
    store<f32>(own, float(Block.X, entity))
    store<f32>(fieldAt(own, CrowdField.Y), float(Block.Y, entity))
    store<f32>(fieldAt(own, CrowdField.VelocityX), float(Block.MotionX, entity))
    store<f32>(fieldAt(own, CrowdField.VelocityY), float(Block.MotionY, entity))
    store<f32>(fieldAt(own, CrowdField.Radius), radius)
    store<f32>(fieldAt(own, CrowdField.Rank), !avoids || flags & Flag.CrowdedOut ? Infinity : <f32>rank)
    store<i32>(fieldAt(own, CrowdField.Kind), isAbsent || isGiant ? 0 : word(Block.Kind, entity))
    store<i32>(fieldAt(own, CrowdField.Entity), entity)
  }
  store<f32>(result(Result.UsualRadius), largest)
  store<i32>(result(Result.HasBystanders), hasBystanders)
  return giants
}
