import type { Link, Point } from '../index.js'
import type { PlacedObject } from './placed-object.js'
import { amountProperty, bitsProperty, flagProperty, orNothing, propertyOf } from './properties.js'

/** Where a link leads: to the object that its property `to` refers to, or to the point that this holds. */
function findEnd(to: unknown, objects: ReadonlyMap<string, Point>): Point | undefined {
  return typeof to === 'object' && to !== null && 'x' in to ? (to as Point) : objects.get(String(to))
}

/** Reads a link from an object of that class, or says why it cannot. `objects` are the places of all the map's, by id. */
export function readLink(
  { marker, shape }: PlacedObject,
  objects: ReadonlyMap<string, Point>,
): Omit<Link, 'id'> | string {
  const { properties } = marker
  const line =
    shape?.shape === 'wall'
      ? [shape.points[0], shape.points[shape.points.length - 1]].map(([x, y]) => ({ x, y }))
      : undefined
  const from = line?.[0] ?? marker
  const to = line?.[1] ?? findEnd(propertyOf(properties, 'to'), objects)
  if (!to)
    return 'a link needs two ends. Draw it as a line, or give it a property "to" that refers to an object or holds a point.'
  return {
    from: { x: from.x, y: from.y },
    to: { x: to.x, y: to.y },
    oneWay: flagProperty(properties, 'oneWay'),
    seconds: amountProperty(properties, 'seconds'),
    cost: amountProperty(properties, 'cost'),
    allows: bitsProperty(properties, 'allows'),
    capacity: amountProperty(properties, 'capacity') || undefined,
    properties: orNothing(properties),
  }
}
