import { entityExists, hasComponent, removeComponent, removeQuery } from 'bitecs'
import { NONE, type Ref } from '../../components/columns.js'
import { Host } from './host.js'

/* How agents, and a whole world, leave the host's bitECS world. */

export function disconnect(host: Host): void {
  for (const stop of host.unsubscribers) stop()
}

/** Takes out the queries that the observers made, which bitECS would otherwise keep up for as long as the world lives. */
export function removeQueries(host: Host): void {
  for (const component of [host.tag, ...host.memberships.map(({ component }) => component)])
    removeQuery(host.world, [component])
}

/** An agent that is being removed keeps its Ref until bitECS has told every observer. */
export function refInHost(host: Host, entity: number): Ref {
  const ref =
    host.agents.Body.ref[entity] ||
    (host.isIntact() && hasComponent(host.world, entity, host.tag) && host.tag.ref[entity])
  return (ref || NONE) as Ref
}

/** For an entity that is an agent no more. It keeps Position and Velocity. */
export function removeComponents(host: Host, entity: number): void {
  const { Heading, Body } = host.agents
  // An observer may remove the entity at any of these steps.
  for (const component of [Heading, Body, ...host.memberships.map(({ component }) => component), host.tag])
    if (entityExists(host.world, entity)) removeComponent(host.world, entity, component)
}
