import { createStage, type Scene, spawn } from './scene.js'

export function arrive(): Scene {
  const ai = createStage()
  const a = spawn(ai, 40, 180)
  // #region arrive
  a.steer.arrive({ x: 420, y: 60 })
  // #endregion
  return {
    ai,
    seconds: 8,
    click: (place) => a.steer.arrive(place),
    caption: () => (a.arrived ? 'It has arrived.' : 'Click to send it.'),
  }
}
