import { Sleep } from '../../../systems/sleep/index.js'
import { sleepingFeature } from '../../../systems/steering/index.js'
import { offer, type Part } from '../part.js'
import { SleepMembers } from './members.js'

/** Lets agents sleep, by hand or by `sleepWhenFar`. */
export function sleep(): Part<'sleep'> {
  return offer({
    name: 'sleep',
    members: SleepMembers,
    install: (assembly) => [
      ...(assembly.present.steering ? [sleepingFeature(assembly.present.steering)] : []),
      (assembly.present.sleep = new Sleep(assembly)).feature(),
    ],
    define: (simulation) => void (simulation.sleep.features = simulation.features),
  })
}
