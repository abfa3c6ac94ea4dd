import { Container, Graphics, Matrix, Text } from 'pixi.js'
import type { Ai } from '../../components/ai.js'
import { NONE, type Ref } from '../../components/columns.js'
import type { Rectangle } from '../../components/level.js'
import { checkOneOf } from '../../systems/checks.js'
import { entityAt, findEntity } from '../../systems/core/index.js'
import { isOnFloor } from '../../systems/obstacles/index.js'
import { interpolate } from '../../systems/render/index.js'
import { simulationOf } from '../simulation/face.js'
import type { Systems } from '../simulation/simulation.js'
import * as painters from './overlay-painters.js'
import { paintQueries } from './query-painter.js'

/** Each draws what one system holds, and is passed over in a world without that system. */
const PAINTERS = {
  grid: { paint: painters.paintGrid, system: 'grid' },
  zones: { paint: painters.paintZones, system: 'space' },
  mesh: { paint: painters.paintMesh, system: 'space' },
  rooms: { paint: painters.paintRooms, system: 'space' },
  links: { paint: painters.paintLinks, system: 'space' },
  sight: { paint: painters.paintSight, system: 'senses' },
  paths: { paint: painters.paintPaths, system: 'steering' },
  hiding: { paint: painters.paintHiding, system: 'steering' },
  stimuli: { paint: painters.paintStimuli, system: 'senses' },
  queries: { paint: paintQueries, system: 'space' },
  forces: { paint: painters.paintForces, system: 'steering' },
  states: { paint: painters.paintStates, system: 'fsm' },
} as const

/** The name of a built-in debug drawing, such as `'sight'` or `'paths'`. `OVERLAYS` describes them all. */
export type OverlayName = keyof typeof PAINTERS

/** What each overlay shows, for a legend. */
export const OVERLAYS: Readonly<
  Record<
    OverlayName,
    {
      /** The label of its switch. */
      title: string
      /** Words that say how to read what it draws. */
      legend: string
      /** The CSS colour that stands for it in a legend. */
      color: string
    }
  >
> = {
  states: { title: 'State colours', legend: "The state's name, or in a crowd a ring in its colour", color: '#56b4e9' },
  sight: {
    title: 'Sight cones',
    legend: `A fan, cut short by what blocks it, for the selected agent or the first ${painters.MAX_CONES} in view`,
    color: '#ffe58a',
  },
  forces: { title: 'Forces', legend: 'An arrow; five radii is the full force', color: '#ff8a65' },
  paths: { title: 'Paths', legend: 'A line with a dot at each waypoint', color: '#4fd6d0' },
  hiding: { title: 'Hiding spots', legend: 'A diamond behind the chosen cover', color: '#a6d854' },
  stimuli: { title: 'Stimuli', legend: 'Rings for a sound, a cross for a last sighting', color: '#ff8fc0' },
  queries: {
    title: 'Spots and searches',
    legend:
      'For the selected agent: the places of its last query, each with its score or what ruled it out, and squares on the ground that its search still suspects',
    color: '#c8f060',
  },
  rooms: { title: 'Rooms and doors', legend: 'Outlines; a closed door is a thick bar', color: '#b9adff' },
  links: {
    title: 'Links and special walls',
    legend: 'An arrow for each way; an outline round what can be broken, or stops only some',
    color: '#ff7ab8',
  },
  mesh: { title: 'Navigation mesh', legend: 'The polygons that paths have needed so far', color: '#7fe0a8' },
  zones: { title: 'Zones', legend: 'An outline, with the speed and cost inside', color: '#e6b566' },
  grid: {
    title: 'Grid',
    legend: 'The cells that agents were last sorted into, in groups where they are too fine to draw',
    color: '#8fa3b8',
  },
}

/** Debug drawings over a world, such as sight cones and paths, as `createOverlays` returns them. */
export interface Overlays {
  /** The overlays that are on. Add and delete as you like. */
  readonly shown: Set<OverlayName>
  /** It gets a ring, and sight and stimuli are drawn for it alone. */
  selected: Ref
  /** Set it to draw for one floor alone. */
  floor: number | undefined
  /** `view` is the part of the world on screen; by default, the level's bounds. */
  draw(fraction?: number, view?: Rectangle): void
  /** Takes what it has drawn off the stage, and frees it. */
  destroy(): void
}

/** Overlays are drawn for this many agents in view at most. */
export const MAX_AGENTS = 300
const MAX_LABELS = 80
const EVERYWHERE = { x: -1e9, y: -1e9, width: 2e9, height: 2e9 }

/** Debug drawing on top of a container of the host's, in world units. */
export function createOverlays(
  ai: Ai,
  stage: Container,
  shown: readonly OverlayName[] = ['states', 'sight'],
): Overlays {
  const { agents, present } = simulationOf(ai)
  for (const name of shown) checkOneOf('An overlay', name, Object.keys(OVERLAYS))
  if (present.space) present.space.isSketched = true
  const container = stage.addChild(new Container())
  const pen = container.addChild(new Graphics())
  const labels: Text[] = []

  function draw(fraction = 1, view: Rectangle = ai.level.bounds ?? EVERYWHERE): void {
    const transform = container.getGlobalTransform(new Matrix(), false)
    const pixel = 1 / (Math.hypot(transform.a, transform.b) || 1)
    const selected = findEntity(agents.roster, overlays.selected)
    const entities = selected === 0 ? [] : [selected]
    for (let index = 0; index < agents.roster.length && entities.length < MAX_AGENTS; index++) {
      const entity = entityAt(agents.roster, index)
      if (
        entity !== 0 &&
        entity !== selected &&
        isOnFloor({ floor: agents.floors.of(entity) }, overlays.floor) &&
        painters.isInView(view, agents.Position.x[entity], agents.Position.y[entity])
      )
        entities.push(entity)
    }
    let used = 0
    const easel: painters.Easel = {
      agents,
      ...(present as Systems),
      pen: pen.clear(),
      pixel,
      view,
      floor: overlays.floor,
      entities,
      selected,
      featured: selected === 0 ? entities : [selected],
      placeOf(entity) {
        const place = { x: 0, y: 0 }
        interpolate(agents, entity, fraction, place)
        return place
      },
      label(text, x, y, color) {
        if (used === MAX_LABELS) return
        const style = {
          fontFamily: 'Inter, system-ui, sans-serif',
          fontSize: 11,
          fontWeight: '600',
          fill: '#fff',
          stroke: { color: '#10151d', width: 3, join: 'round' },
        } as const
        const label = (labels[used++] ??= container.addChild(new Text({ style, anchor: 0.5 })))
        // Without WebGL, PixiJS keeps tinted copies of a texture after it has been used for another text.
        if (label.style.fill !== color) label.style.fill = color
        Object.assign(label, { text, x, y }).scale.set(pixel)
      },
    }
    for (const name of Object.keys(PAINTERS) as OverlayName[])
      if (overlays.shown.has(name) && present[PAINTERS[name].system]) PAINTERS[name].paint(easel, OVERLAYS[name].color)
    if (selected !== 0)
      pen
        .circle(easel.placeOf(selected).x, easel.placeOf(selected).y, agents.Body.radius[selected] * 1.7 + 3 * pixel)
        .stroke({ color: '#fff', width: 2 * pixel })
    labels.forEach((label, index) => (label.visible = index < used))
  }

  const overlays: Overlays = {
    shown: new Set(shown),
    selected: NONE,
    floor: undefined,
    draw,
    destroy: () => container.destroy({ children: true }),
  }
  return overlays
}
