import type { Link, Place } from '../index.js'
import type { PlacedObject } from './placed-object.js'
import { amountProperty, bitsProperty, flagProperty, floorProperty, orNothing, propertyOf } from './properties.js'

/** Where a link leads: to the object that its property `to` refers to, or to the point that this holds. */
function findEnd(to: unknown, objects: ReadonlyMap<string, Place>): Place | undefined {
  return typeof to === 'object' && to !== null && 'x' in to ? (to as Place) : objects.get(String(to))
}

/** Reads a link from an object of that class, or says why it cannot. `objects` are the places of all the map's, by id. */
export function readLink(
  { marker, shape, floor }: PlacedObject,
  objects: ReadonlyMap<string, Place>,
): Omit<Link, 'id'> | string {
  const { properties } = marker
  const line =
    shape?.shape === 'wall'
      ? [shape.points[0], shape.points[shape.points.length - 1]].map(([x, y]) => ({ x, y }))
      : undefined
  const from = line?.[0] ?? marker
  const to: Place | undefined = line?.[1] ?? findEnd(propertyOf(properties, 'to'), objects)
  if (!to)
    return 'a link needs two ends. Draw it as a line, or give it a property "to" that refers to an object or holds a point.'
  return {
    from: { x: from.x, y: from.y, floor },
    to: { x: to.x, y: to.y, floor: floorProperty(properties, 'toFloor') ?? ('floor' in to ? to.floor : floor) },
    oneWay: flagProperty(properties, 'oneWay'),
    seconds: amountProperty(properties, 'seconds'),
    cost: amountProperty(properties, 'cost'),
    allows: bitsProperty(properties, 'allows'),
    capacity: amountProperty(properties, 'capacity') || undefined,
    properties: orNothing(properties),
  }
}
