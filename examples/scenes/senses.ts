// What agents see, hear and remember.
import { type Agent, type Ai, configure, makeSound, NONE, type Point } from 'prowl-ecs'
import { at, cross, INK, label, line, meter, oval, patrol, ring, secondsOf, sends, tour } from './props.js'
import { block, cornersOf, createStage, GOLD, RED, type Scene, spawn } from './scene.js'

function watcher(ai: Ai, x: number, y: number): Agent {
  const a = spawn(ai, x, y)
  a.heading = at(1, 0)
  return a
}

/** A scene with a line from the guard to the thief for as long as it sees it. */
function watching(guard: Agent, thief: Agent): Scene {
  return {
    ai: guard.ai,
    draw(pen) {
      if (guard.sees(thief.self)) line(pen, [guard, thief], INK.gold, 1.5)
    },
    click: sends(thief),
    caption: () => `${guard.sees(thief.self) ? 'Seen' : 'Unseen'}. Click to send the thief.`,
  }
}

export function cone(): Scene {
  const ai = createStage()
  const [guard, thief] = [
    watcher(ai, 110, 110),
    patrol(ai, [at(220, 20), at(240, 200), at(400, 110), at(200, 100)], 60),
  ]
  // #region cone
  configure(ai, guard.self, { perception: { range: 200, fov: Math.PI / 3 } })
  // #endregion
  return watching(guard, thief)
}

export function occlusion(): Scene {
  // #region occlusion
  const rock = { shape: 'circle', x: 200, y: 75, radius: 22 } as const
  const pond = { shape: 'circle', x: 200, y: 145, radius: 22, blocksSight: false } as const
  // #endregion
  const ai = createStage({ level: { obstacles: [rock, pond] } })
  const guard = spawn(ai, 60, 110, { perception: { range: 400 } })
  return watching(guard, patrol(ai, [at(300, 200), at(300, 30)], 40))
}

export function edges(): Scene {
  const ai = createStage({ level: { obstacles: [block(230, 80, 20, 60)] } })
  const guard = watcher(ai, 60, 110)
  const thief = patrol(ai, [at(300, 110), at(300, 66), at(300, 154)], 18, { radius: 18 })
  // #region edges
  configure(ai, guard.self, { perception: { range: 400, edges: true } })
  // #endregion
  return watching(guard, thief)
}

export function shadow(): Scene {
  const points = cornersOf(130, 70, 230, 80)
  // #region shadow
  const level = { zones: [{ id: 'shadow', points, visibility: 0.3 }] }
  // #endregion
  const ai = createStage({ level })
  const guard = spawn(ai, 80, 110, { perception: { range: 300 } })
  const scene = watching(guard, patrol(ai, [at(290, 30), at(290, 110), at(140, 110), at(250, 190)]))
  return {
    ...scene,
    draw(pen) {
      ring(pen, guard, 90)
      label(pen, at(245, 84), 'Here it is seen only inside the ring.')
      scene.draw?.(pen)
    },
  }
}

export function hearing(): Scene {
  const ai = createStage()
  const guards = [at(90, 60), at(160, 170), at(300, 50), at(400, 160)].map(({ x, y }) =>
    spawn(ai, x, y, { perception: { range: 1, memorySeconds: 1.5 }, steering: { maxSpeed: 35 } }),
  )
  let sound = { place: at(0, 0), time: 0 }
  const scene = tour(ai, 2.5, [at(70, 140), at(390, 60), at(240, 130), at(420, 190), at(60, 40)], (place) => {
    // #region hearing
    makeSound(ai, { ...place, range: 130 })
    // #endregion
    sound = { place, time: secondsOf(ai) }
  })
  const heardBy = (a: Agent): Point | undefined => a.memories().find(({ sense }) => sense === 'sound')
  return {
    ...scene,
    tick() {
      scene.tick()
      for (const a of guards) {
        const heard = heardBy(a)
        if (heard) a.steer.arrive(heard, { within: 25 })
        else a.steer.clear()
      }
    },
    draw(pen) {
      scene.draw(pen)
      ring(pen, sound.place, Math.min(130, 400 * (secondsOf(ai) - sound.time)), INK.gold)
      for (const a of guards.filter(heardBy)) label(pen, at(a.x, a.y - 11), 'What was that?')
    },
    caption: () => 'Click to make a noise.',
  }
}

export function memory(): Scene {
  const ai = createStage({ level: { obstacles: [block(190, 80, 24, 60)] } })
  const guard = spawn(ai, 70, 110, { perception: { range: 420, memorySeconds: 3 } })
  const thief = patrol(ai, [at(290, 20), at(300, 200)], 30)
  return {
    ...watching(guard, thief),
    draw(pen) {
      // #region memory
      const last = guard.lastKnown(thief.self)
      if (last && !last.inView) label(pen, { x: last.x + 55, y: last.y }, `seen ${last.age.toFixed(1)} s ago`)
      // #endregion
      if (last) ring(pen, last, 11, INK.gold)
      if (last && !last.inView) cross(pen, last)
    },
  }
}

export function attention(): Scene {
  const ai = createStage()
  const [guard, thief] = [watcher(ai, 160, 110), patrol(ai, [at(300, 60), at(205, 60), at(440, 150)], 55)]
  // #region attention
  configure(ai, guard.self, {
    perception: { range: 110, attention: { sightRate: 0.25, decayRate: 0.25 } },
  })
  // #endregion
  return {
    ...watching(guard, thief),
    draw(pen) {
      meter(pen, guard, guard.attention, guard.alert ? INK.red : INK.gold)
      label(pen, at(guard.x, guard.y - 11), guard.alert ? 'alert' : 'calm')
    },
  }
}

export function suspicion(): Scene {
  const ai = createStage()
  const guard = watcher(ai, 120, 110)
  const [thief, servant] = [patrol(ai, oval(150, 70), 70), patrol(ai, [at(60, 60), at(330, 130)], 35, { kind: GOLD })]
  // #region suspicion
  configure(ai, guard.self, {
    perception: { range: 130, suspicion: { rates: { [RED]: 0.8, [GOLD]: 0.1 }, decayRate: 0.2 } },
  })
  // #endregion
  return {
    ...watching(guard, thief),
    draw(pen) {
      for (const other of [thief, servant]) meter(pen, other, guard.suspicionOf(other.self))
      const most = guard.mostSuspected()
      if (most !== NONE) line(pen, [guard, most === thief.self ? thief : servant], INK.gold)
    },
    caption: () => 'The line leads to the most suspected. Click to send the thief.',
  }
}
