// How one agent is drawn: its body, the rest of its path, and its cone of sight.
import { hasLineOfSight, type Agent, type Place } from 'prowl-ecs'
import { drape, toSpace, yawOf } from 'prowl-ecs/3d'
import { pathOf } from 'prowl-ecs/navigation'
import * as THREE from 'three'
import { EYE_HEIGHT, SIGHT } from './game.js'

const COLORS: Record<string, string> = { Patrol: '#6fb7ff', Chase: '#ff5c5c', Search: '#ffd479' }
const THIEF_COLOR = '#58f0a0'
const RAYS = 20
const HALVINGS = 5

/** How far a guard sees in one direction, found by halving. */
function reachOf(a: Agent, angle: number): number {
  const pointAt = (distance: number): Place => ({
    x: a.x + Math.sin(angle) * distance,
    y: a.y + Math.cos(angle) * distance,
  })
  let reach = 0
  for (let halving = 0, stride = SIGHT.range / 2; halving < HALVINGS; halving++, stride /= 2)
    if (hasLineOfSight(a.ai, a, pointAt(reach + stride))) reach += stride
  return reach
}

/** Adds a figure to a scene, and returns what brings it up to date. */
export function addFigure(scene: THREE.Scene, a: Agent, isGuard: boolean): () => void {
  const color = new THREE.Color()
  const body = new THREE.Mesh(
    new THREE.CapsuleGeometry(a.radius, 1).translate(0, 0.9, 0),
    new THREE.MeshStandardMaterial(),
  )
  const visor = new THREE.Mesh(
    new THREE.BoxGeometry(0.55, 0.18, 0.3).translate(0, EYE_HEIGHT - 0.1, 0.3),
    new THREE.MeshBasicMaterial({ color: '#10151d' }),
  )
  const fan = Array.from({ length: RAYS }, (_, ray) => [0, ray + 1, ray + 2]).flat()
  const cone = new THREE.Mesh(
    new THREE.BufferGeometry().setIndex(fan),
    new THREE.MeshBasicMaterial({ transparent: true, opacity: 0.25, depthWrite: false, side: THREE.DoubleSide }),
  )
  const path = new THREE.Line(new THREE.BufferGeometry(), new THREE.LineBasicMaterial())
  body.material.color = cone.material.color = path.material.color = color
  body.castShadow = true
  cone.frustumCulled = false
  path.position.y = 0.1
  scene.add(body.add(visor), path)
  if (isGuard) body.add(cone)

  return () => {
    color.set(isGuard ? COLORS[a.state] : THIEF_COLOR)
    // #region draw
    toSpace(a.ai.level, a, body.position)
    body.rotation.y = yawOf(a)
    path.geometry.dispose()
    path.geometry = new THREE.BufferGeometry().setFromPoints(
      drape(a.ai.level, pathOf(a)).map(({ x, y, z }) => new THREE.Vector3(x, y, z)),
    )
    // #endregion
    if (!isGuard) return
    const rim = Array.from({ length: RAYS + 1 }, (_, ray) => {
      const turn = SIGHT.fov * (ray / RAYS - 0.5)
      return new THREE.Vector3(Math.sin(turn), 0, Math.cos(turn)).multiplyScalar(reachOf(a, yawOf(a) + turn)).setY(0.15)
    })
    cone.geometry.setFromPoints([new THREE.Vector3(0, EYE_HEIGHT, 0), ...rim])
  }
}
