import type { Point } from '../../../components/body.js'
import { checkObject, refuse } from '../../../systems/checks.js'
import type { Feature } from '../../../systems/core/index.js'
import {
  type AnyBehavior,
  createSteering,
  installBehaviors,
  setStateLimits,
  steeringFeature,
} from '../../../systems/steering/index.js'
import type { Assembly, Definitions, Simulation } from '../../simulation/simulation.js'
import { needing, offer, type Part, systemsOf, targetsOf } from '../part.js'
import { workspace } from '../workspace/part.js'
import { SteeringMembers } from './members.js'

/** A built-in behaviour, to be given to `steering`. `Names` are its own and those of the parts that it brings in. */
export interface SteeringBehavior<Names extends string = string> extends Omit<Part<Names>, 'name'> {
  /** Tells it from the other kinds of definition. */
  readonly type: 'steering'
  /** @internal */
  readonly definition: AnyBehavior
  /** @internal */
  readonly need: (() => Part) | undefined
}

type NamesOf<Behavior> = Behavior extends SteeringBehavior<infer Names> ? Names : never

function install(assembly: Assembly, chosen: readonly AnyBehavior[]): Feature<never>[] {
  const { present, nearby } = assembly
  const { kernels, grid } = systemsOf(assembly)
  const dependencies = {
    kernels,
    grid,
    nearby,
    targets: targetsOf(assembly),
    space: present.space,
    sight: present.sight,
  }
  const system = (present.steering = createSteering(assembly, dependencies, chosen))
  present.setStateLimits = (entity, speed, force) => setStateLimits(system, entity, speed, force)
  assembly.components.Steering = system.Steering
  return [steeringFeature(system)]
}

function define(simulation: Simulation, { behaviors, flowFields }: Definitions): void {
  installBehaviors(
    simulation.steering.switches,
    simulation.stores,
    behaviors.map((handle) => ({ handle, definition: handle.adapt(simulation) })),
    flowFields.map((definition) => ({
      definition,
      sample: (x: number, y: number, flow: Point) => definition.sample(x, y, flow, simulation.ai),
    })),
  )
}

/** Works out forces, with some of the built-in behaviours and any of your own. It moves nobody: `integration` does that. */
export function steering<Behaviors extends Readonly<Record<string, SteeringBehavior>> = Record<never, never>>(
  behaviors?: Behaviors,
): Part<'steering' | NamesOf<Behaviors[keyof Behaviors]>> {
  if (behaviors !== undefined) checkObject('The behaviours of steering, such as { seek, arrive },', behaviors)
  const chosen = Object.entries<SteeringBehavior>(behaviors ?? {}).map(([key, behavior]) =>
    behavior?.type === 'steering'
      ? behavior
      : refuse(`steering's ${key}`, 'a behaviour from prowl-ecs/parts (list your own under extensions)', behavior),
  )
  return offer({
    name: 'steering',
    needs: needing(workspace(), ...chosen.flatMap(({ need }) => need?.() ?? [])),
    members: SteeringMembers,
    install: (assembly) =>
      install(
        assembly,
        chosen.map(({ definition }) => definition),
      ),
    define,
  })
}
