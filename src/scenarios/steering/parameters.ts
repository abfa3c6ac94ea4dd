import { type Ai, parametersOf } from '../../index.js'
import type { Scene } from './cast.js'
import { scenes } from './scenes.js'

export type SceneName = keyof typeof scenes

export const parameters = {
  scene: { default: 'hide', choices: Object.keys(scenes) as SceneName[], description: 'The behaviour to show' },
} as const

export function sceneOf(ai: Ai): Scene {
  return scenes[parametersOf(ai, parameters).scene]
}
