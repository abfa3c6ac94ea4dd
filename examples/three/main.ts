// Guards on two floors, in three.js. Run it with `npx vite examples/three`.
import { advance } from 'prowl-ecs'
import { toGround } from 'prowl-ecs/3d'
import { goTo } from 'prowl-ecs/navigation'
import * as THREE from 'three'
import { OrbitControls } from 'three/addons/controls/OrbitControls.js'
import { bakeLevel, BLOCKS } from './castle.js'
import { addFigure } from './figure.js'
import { startGame } from './game.js'

function buildScene(): { scene: THREE.Scene; scenery: THREE.Mesh[] } {
  const scene = new THREE.Scene()
  const sun = new THREE.DirectionalLight('#fff1dc', 2.2)
  const scenery = BLOCKS.map(({ geometry, color }) =>
    Object.assign(new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color })), {
      castShadow: true,
      receiveShadow: true,
    }),
  )
  sun.position.set(-14, 26, 18)
  sun.castShadow = true
  sun.shadow.normalBias = 0.08
  sun.shadow.mapSize.set(1024, 1024)
  Object.assign(sun.shadow.camera, { left: -27, right: 27, top: 27, bottom: -27 })
  scene.background = new THREE.Color('#0d1320')
  return { scene: scene.add(sun, new THREE.HemisphereLight('#a9c4ff', '#2a2f3a', 1.3), ...scenery), scenery }
}

async function main(): Promise<void> {
  const { ai, guards, thief } = startGame(await bakeLevel())
  const { scene, scenery } = buildScene()
  const figures = [...guards.map((guard) => addFigure(scene, guard, true)), addFigure(scene, thief, false)]
  const renderer = new THREE.WebGLRenderer({ antialias: true })
  const camera = new THREE.PerspectiveCamera(42)
  const canvas = document.body.appendChild(renderer.domElement)
  const output = document.querySelector('output') as HTMLOutputElement
  renderer.shadowMap.enabled = true
  camera.position.set(10, 26, 36)
  new OrbitControls(camera, canvas).maxPolarAngle = 1.5

  function resize(): void {
    renderer.setSize(innerWidth, innerHeight)
    camera.aspect = innerWidth / innerHeight
    camera.zoom = Math.min(1, camera.aspect / 1.4)
    camera.updateProjectionMatrix()
  }
  addEventListener('resize', resize)
  resize()

  const pressedAt = new THREE.Vector2()
  canvas.addEventListener('pointerdown', ({ clientX, clientY }) => pressedAt.set(clientX, clientY))
  canvas.addEventListener('click', ({ clientX, clientY }) => {
    const caster = new THREE.Raycaster()
    caster.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera)
    const [hit] = caster.intersectObjects(scenery)
    if (!hit || pressedAt.distanceTo(new THREE.Vector2(clientX, clientY)) > 5) return
    thief.paused = true
    // #region order
    goTo(thief, toGround(ai.level, hit.point), { orNearest: true })
    // #endregion
  })

  let last = performance.now()
  renderer.setAnimationLoop((now) => {
    advance(ai, Math.max(now - last, 0) / 1000)
    last = now
    for (const update of figures) update()
    output.value = guards.map(({ state, floor }, place) => `Guard ${place + 1}: ${state}, on floor ${floor}`).join('\n')
    renderer.render(scene, camera)
  })
}

void main()
