import type { CheckedLevel, Marker, Obstacle, Rectangle, Vertex, Zone } from '../../components/level.js'
import { isOnFloor, pickFloor } from '../../systems/obstacles/index.js'
import { escapeMarkup } from '../debug/markup.js'
import { Storeys } from '../extend/index.js'
import type { Door, Link, ObstacleId, Point } from '../index.js'
import { centreOf, Extent, pointsOf } from '../levels/shapes.js'

const PICTURE_WIDTH = 1200
/** With more markers, zones and areas than this, names would hide the map. Each is still there on hovering. */
const MOST_LABELS = 150
const LEGEND = [
  ['wall', '#3b4252'],
  ['see-through', '#8fa3b8'],
  ['low clearance', '#c9a27a'],
  ['stops some', '#5aa9d6'],
  ['breakable', '#b5651d'],
  ['zone', '#2fbf8f'],
  ['room', '#9a8cf0'],
  ['door', '#e69f00'],
  ['link', '#c2185b'],
  ['trigger', '#e8709f'],
  ['marker', '#1f78b4'],
  ['ground', '#d8d2bf'],
  ['join', '#00a39a'],
] as const
const COLORS = Object.fromEntries(LEGEND) as Record<(typeof LEGEND)[number][0], string>

/** XML has no way to write most control characters, or half of a surrogate pair. */
function textOf(text: string): string {
  return escapeMarkup(text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' '))
}

function shapeOf(tag: 'polygon' | 'polyline', points: readonly Vertex[], style: string, title?: string): string {
  return `<${tag} points="${points.join(' ')}" ${style}${title ? `><title>${textOf(title)}</title></${tag}>` : '/>'}`
}

function viewOf(level: CheckedLevel, { rings }: Storeys): Rectangle {
  if (level.bounds) return level.bounds
  const extent = new Extent()
  for (const obstacle of level.obstacles) extent.add(pointsOf(obstacle))
  for (const list of [level.rooms, level.triggers, level.zones, rings])
    for (const { points } of list) extent.add(points)
  for (const { from, to } of level.links) extent.add([from, to].map(({ x, y }) => [x, y]))
  for (const { x, y, points } of level.markers) extent.add(points ?? [[x, y]])
  const { x = 0, y = 0, width = 0, height = 0 } = extent.box ?? {}
  const side = Math.max(width, height) || 100
  return { x, y, width: width || side, height: height || side }
}

function kindOf({ breakCost, blocks, clearance, blocksSight }: Obstacle): keyof typeof COLORS {
  if (breakCost !== undefined) return 'breakable'
  if (blocks !== undefined) return 'stops some'
  return clearance ? 'low clearance' : blocksSight === false ? 'see-through' : 'wall'
}

/** Something's id, and those of some values that it has. */
function describe<Item extends { readonly id?: ObstacleId }>(
  item: Item,
  names: readonly (keyof Item & string)[],
): string {
  return [item.id ?? [], ...names.map((name) => (item[name] === undefined ? [] : `${name} ${String(item[name])}`))]
    .flat()
    .join(', ')
}

const describeDoor = (door: Door): string => describe(door, ['key', 'closeAfter', 'blocks'])
const describeLink = (link: Link): string => describe(link, ['seconds', 'cost', 'allows'])

/** An end at which it can be entered is a ring, and any other a dot. */
function drawLink(link: Link, pixel: number): string {
  const style = `class="thin" stroke="${COLORS.link}"`
  const end = ({ x, y }: Point, isEntry: boolean): string =>
    `<circle cx="${x}" cy="${y}" r="${(isEntry ? 7 : 4) * pixel}" ${isEntry ? style : `fill="${COLORS.link}"`}/>`
  const line = shapeOf(
    'polyline',
    [link.from, link.to].map(({ x, y }) => [x, y]),
    `${style} stroke-dasharray="${6 * pixel}"`,
    describeLink(link),
  )
  return line + end(link.from, true) + end(link.to, !link.oneWay)
}

function drawObstacle(obstacle: Obstacle): string {
  const color = COLORS[kindOf(obstacle)]
  const title = describe(obstacle, ['blocks', 'breakCost'])
  if (obstacle.shape === 'wall') return shapeOf('polyline', obstacle.points, `class="thick" stroke="${color}"`, title)
  if (obstacle.shape === 'polygon') return shapeOf('polygon', obstacle.points, `fill="${color}"`, title)
  return `<circle cx="${obstacle.x}" cy="${obstacle.y}" r="${obstacle.radius}" fill="${color}"><title>${textOf(title ?? '')}</title></circle>`
}

function describeZone(zone: Zone): string {
  return describe(zone, ['speed', 'cost', 'visibility', 'affects', 'priority'])
}

function describeMarker({ type, name, id }: Marker): string {
  return (name?.toLowerCase() === type ? name : [type, name].filter(Boolean).join(': ')) || (id ?? '')
}

function drawMarker(marker: Marker, pixel: number): string {
  const { x, y, width = 0, height = 0, rotation, points } = marker
  const style = `class="thin" stroke="${COLORS.marker}"`
  const box = points ? '' : `<rect x="${-width / 2}" y="${-height / 2}" width="${width}" height="${height}" ${style}/>`
  const arrow = rotation ? `<line x2="${14 * pixel}" ${style}/>` : ''
  const dot = `<circle r="${4 * pixel}" fill="${COLORS.marker}"><title>${textOf(describeMarker(marker))}</title></circle>`
  const line = points ? shapeOf(marker.width ? 'polygon' : 'polyline', points, style) : ''
  return `${line}<g transform="translate(${x} ${y}) rotate(${((rotation ?? 0) * 180) / Math.PI})">${box}${arrow}${dot}</g>`
}

function* drawLabels(level: CheckedLevel, pixel: number): Iterable<string> {
  const { rooms, triggers, zones, doors, links, markers } = level
  if (rooms.length + triggers.length + zones.length + doors.length + links.length + markers.length > MOST_LABELS) return
  const label = (text: string, { x, y }: { x: number; y: number }, lift: number): string =>
    `<text x="${x}" y="${y - lift * pixel}" text-anchor="middle">${textOf(text)}</text>`
  for (const { id, points } of [...rooms, ...triggers]) yield label(id, centreOf({ shape: 'polygon', points }), -16)
  for (const zone of zones) yield label(describeZone(zone), centreOf({ shape: 'polygon', points: zone.points }), -16)
  for (const door of doors) yield label(describeDoor(door), centreOf({ shape: 'polygon', points: door.points }), -16)
  for (const link of links) yield label(describeLink(link), link.from, -20)
  for (const marker of markers) yield label(describeMarker(marker), marker, 8)
}

/** A picture of a level, line by line, so that a large one need not be held as one text. */
export function* drawLevel(whole: CheckedLevel, title: string, floor?: number): Iterable<string> {
  const storeys = new Storeys(whole)
  const level = pickFloor(whole, floor)
  const { x, y, width, height } = viewOf(whole, storeys)
  // One pixel of the picture, in the level's units.
  const pixel = Math.max(width, height) / PICTURE_WIDTH
  const [margin, legendHeight, entryWidth] = [20 * pixel, 30 * pixel, 105 * pixel]
  const [fullWidth, fullHeight] = [
    Math.max(width, LEGEND.length * entryWidth) + 2 * margin,
    height + 2 * margin + legendHeight,
  ]
  const frame = [x - margin, y - margin, fullWidth, fullHeight]
  yield `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${frame.join(' ')}" width="${Math.round(fullWidth / pixel)}" height="${Math.round(fullHeight / pixel)}">`
  yield `<title>${textOf(title)}</title>`
  yield `<style>.thin, .thick { fill: none; stroke-width: ${1.5 * pixel}px } .thick { stroke-width: ${4 * pixel}px } text { font: ${12 * pixel}px sans-serif; fill: #111; stroke: #fff; stroke-width: ${3 * pixel}px; paint-order: stroke }</style>`
  yield `<rect x="${frame[0]}" y="${frame[1]}" width="${fullWidth}" height="${fullHeight}" fill="#fff"/>`
  if (level.bounds)
    yield `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="#f1efe8" stroke="#999" stroke-width="${pixel}"/>`
  for (const ground of storeys.relief?.facets.areas ?? storeys.rings)
    if (isOnFloor(ground, floor))
      yield shapeOf('polygon', ground.points, `fill="${COLORS.ground}" opacity="0.7"`, `floor ${ground.floor}`)
  for (const join of storeys.thresholds)
    if (isOnFloor(join, floor))
      yield shapeOf(
        'polyline',
        join.points,
        `class="thick" stroke="${COLORS.join}"`,
        `floors ${join.floor} and ${join.beyond}`,
      )
  for (const zone of level.zones)
    yield shapeOf('polygon', zone.points, `fill="${COLORS.zone}" opacity="0.4"`, describeZone(zone))
  for (const obstacle of level.obstacles) yield drawObstacle(obstacle)
  for (const { id, points } of level.rooms) yield shapeOf('polygon', points, `class="thin" stroke="${COLORS.room}"`, id)
  for (const { id, points } of level.triggers)
    yield shapeOf('polygon', points, `fill="${COLORS.trigger}" opacity="0.4"`, id)
  for (const { id, points, open } of level.doors)
    yield shapeOf(
      'polyline',
      points,
      `class="thick" stroke="${COLORS.door}"${open ? ` stroke-dasharray="${4 * pixel}"` : ''}`,
      id,
    )
  for (const link of level.links) yield drawLink(link, pixel)
  for (const marker of level.markers) yield drawMarker(marker, pixel)
  yield* drawLabels(level, pixel)
  for (const [index, [name, color]] of LEGEND.entries()) {
    const [left, top] = [x + index * entryWidth, y + height + margin]
    yield `<rect x="${left}" y="${top}" width="${12 * pixel}" height="${12 * pixel}" fill="${color}"/><text x="${left + 16 * pixel}" y="${top + 10 * pixel}">${name}</text>`
  }
  yield '</svg>'
}
