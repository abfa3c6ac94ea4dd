// AssemblyScript. The twin of `Grid.sort` followed by `NeighborKernel.writeRecords`, for a grid that is not folded.
import { Flag } from '../../../components/flags'
import { AgentField, Bit, GroupLane, Lane } from '../layout'
import { address } from './lanes'
import { RECORD_BYTES } from './neighbors'

/**
 * Each member's cell and rank are kept behind the list of members, and `sorted` behind those.
 * Returns 0 without writing the records if a cell is over the cap.
 */
export function sortAgents(
  members: usize,
  count: i32,
  records: usize,
  starts: usize,
  scale: f64,
  originColumn: f64,
  originRow: f64,
  columns: i32,
  rows: i32,
  cap: i32,
): i32 {
  const listBytes = (<usize>count) << 2
  const end = members + listBytes
  memory.fill(starts, 0, (<usize>(columns * rows + 1)) << 2)
  for (let member = members; member < end; member += 4) {
    const entity = load<i32>(member)
    const column = <i32>(floor<f64>(<f64>load<f32>(address(GroupLane.X, entity)) * scale) - originColumn)
    const row = <i32>(floor<f64>(<f64>load<f32>(address(GroupLane.Y, entity)) * scale) - originRow)
    const counter = starts + ((<usize>(row * columns + column)) << 2)
    const rank = load<i32>(counter)
    store<i32>(counter, rank + 1)
    store<i32>(member + listBytes, (row << 16) | column)
    store<i32>(member + 2 * listBytes, rank)
  }
  for (let cell = 0, total = 0; cell <= columns * rows; cell++) {
    const size = load<i32>(starts + ((<usize>cell) << 2))
    if (size > cap) return 0
    store<i32>(starts + ((<usize>cell) << 2), total)
    total += size
  }
  for (let member = members; member < end; member += 4) {
    const entity = load<i32>(member)
    const cell = load<i32>(member + listBytes)
    const place = <usize>(
      (load<i32>(starts + ((<usize>((cell >> 16) * columns + (cell & 0xffff))) << 2)) +
        load<i32>(member + 2 * listBytes))
    )
    store<i32>(members + 3 * listBytes + (place << 2), entity)
    const record = records + place * RECORD_BYTES
    const radius = load<f32>(address(GroupLane.NeighborRadius, entity))
    const flocks =
      (load<i32>(address(Lane.Active, entity)) & Bit.Group) != 0 &&
      (load<i32>(address(Lane.Flags, entity)) & Flag.Sidelined) == 0
    store<i32>(record, load<i32>(address(GroupLane.X, entity)), AgentField.X * 4)
    store<i32>(record, load<i32>(address(GroupLane.Y, entity)), AgentField.Y * 4)
    store<i32>(record, load<i32>(address(Lane.HeadingX, entity)), AgentField.HeadingX * 4)
    store<i32>(record, load<i32>(address(Lane.HeadingY, entity)), AgentField.HeadingY * 4)
    store<f32>(record, select<f32>(radius * radius, -1, flocks), AgentField.RadiusSquared * 4)
    store<i32>(record, load<i32>(address(GroupLane.Kind, entity)), AgentField.Kind * 4)
    store<i32>(record, load<i32>(address(GroupLane.NeighborKinds, entity)), AgentField.NeighborKinds * 4)
    store<i32>(record, cell, AgentField.Cell * 4)
  }
  return 1
}

/**
 * The twin of `Grid.select` for all kinds, and of `chooseCellSize`. Cuts the roster's list down to the members and
 * returns how many they are. Leaves their bounding box, and then the cell size, as float64 at address 0.
 */
export function selectAgents(members: usize, length: i32): i32 {
  let left: f32 = Infinity
  let top: f32 = Infinity
  let right: f32 = -Infinity
  let bottom: f32 = -Infinity
  let widest: f32 = 0
  let total: f64 = 0
  let flockers: f64 = 0
  let kept = members
  for (let member = members; member < members + ((<usize>length) << 2); member += 4) {
    const entity = load<i32>(member)
    const x = load<f32>(address(GroupLane.X, entity))
    const y = load<f32>(address(GroupLane.Y, entity))
    if (!(abs<f64>(x) + abs<f64>(y) < 1e18)) continue
    if (x < left) left = x
    if (x > right) right = x
    if (y < top) top = y
    if (y > bottom) bottom = y
    store<i32>(kept, entity)
    kept += 4
    if (
      !(load<i32>(address(Lane.Active, entity)) & Bit.Group) ||
      load<i32>(address(Lane.Flags, entity)) & Flag.Sidelined
    )
      continue
    const radius = load<f32>(address(GroupLane.NeighborRadius, entity))
    if (radius > widest) widest = radius
    total += radius
    flockers++
  }
  store<f64>(0, left)
  store<f64>(8, top)
  store<f64>(16, right)
  store<f64>(24, bottom)
  store<f64>(32, min<f64>(widest, (2 * total) / flockers) * 1.001)
  return <i32>((kept - members) >> 2)
}
