// Each kind of node, as the root of a small tree that one agent runs.
import {
  type Agent,
  type AgentOptions,
  configure,
  detach,
  directionOf,
  isDoorOpen,
  type Level,
  NONE,
  type Point,
  type Ref,
  setDoorOpen,
} from 'prowl-ecs'
import { hasClearShot, lookFor, suspects, walkToNearest, walkToSpot } from 'prowl-ecs/tactics'
import {
  action,
  condition,
  cooldown,
  defineTree,
  during,
  invert,
  parallel,
  reactiveScoredSelector,
  reactiveSelector,
  reactiveSequence,
  repeat,
  RUNNING,
  scoredSelector,
  selector,
  sequence,
  startTree,
  subtree,
  SUCCESS,
  timeout,
  type TreeNode,
  wait,
  walkTo,
} from 'prowl-ecs/trees'
import { at, INK, isEvery, label, line, meter, MIDDLE, oval, patrol, ring, sends } from './props.js'
import { block, createStage, GOLD, RED, type Scene, spawn } from './scene.js'

const [home, well, mine] = [at(70, 160), at(230, 50), at(400, 160)]
const SIGHTED: AgentOptions = { perception: { range: 110, watches: RED } }

// #region shared
const foe = (a: Agent): Ref => a.near(1000, RED)[0] ?? NONE
const seesFoe = condition('sees a foe', (a) => a.nearestSeen(RED) !== NONE)
const chase = action('chase', { enter: (a) => a.steer.pursue(foe(a), { within: 22 }), update: () => RUNNING })
const rest = action('rest', { update: () => RUNNING })
const spin = action('spin', {
  update(a) {
    a.heading = directionOf(a.ai.tick / 12)
    return RUNNING
  },
})
// #endregion

interface Setting extends AgentOptions {
  level?: Level
  /** Places to mark, by name. */
  places?: Record<string, Point>
}

/** One agent that starts at home and runs a tree. A click puts it elsewhere. */
function running(root: TreeNode, text: string, { level, places = {}, ...options }: Setting = {}): Scene & { a: Agent } {
  const tree = defineTree({ name: 'tree', root })
  const ai = createStage({ level, extensions: [tree] })
  const a = spawn(ai, home.x, home.y, { steering: { maxSpeed: 100 }, ...options })
  startTree(a, tree)
  return {
    ai,
    a,
    draw(pen) {
      for (const [name, place] of Object.entries(places)) {
        ring(pen, place, 9, INK.green)
        label(pen, at(place.x, place.y + 21), name, INK.green)
      }
    },
    click: (place) => a.teleport(place),
    caption: () => text,
  }
}

/** The same, with a red agent that walks a round, and that a click sends. */
function withFoe(
  root: TreeNode,
  text: string,
  setting: Setting,
  round = [at(260, 130), at(130, 110), at(450, 60)],
  speed = 70,
): Scene & { a: Agent; red: Agent } {
  const scene = running(root, `${text} Click to send red.`, { steering: { maxSpeed: 45 }, ...setting })
  const red = patrol(scene.ai, round, speed)
  return { ...scene, red, click: sends(red) }
}

/** Puts the agent back at home whenever it gets to the mine. */
function looping(scene: Scene & { a: Agent }): Scene {
  return {
    ...scene,
    tick() {
      if (scene.a.distanceTo(mine) < 2) scene.a.teleport(home)
    },
  }
}

export function actionNode(): Scene {
  // #region actionNode
  const root = action('dash', {
    enter: (a) => a.steer.arrive({ x: 40 + 400 * a.random(), y: 30 + 160 * a.random() }),
    update: (_, signal) => (signal === 'ARRIVED' ? SUCCESS : RUNNING),
  })
  // #endregion
  return running(root, 'Each time that it succeeds, the tree starts again.')
}

export function conditionNode(): Scene {
  // #region conditionNode
  const isNear = condition('foe is near', (a) => a.distanceTo(foe(a)) < 110)
  const root = reactiveSequence(isNear, spin)
  // #endregion
  const scene = withFoe(
    root,
    'It spins while red is in the ring.',
    { perception: { range: 40, fov: 1 } },
    [at(220, 130), at(100, 100)],
    45,
  )
  return { ...scene, draw: (pen) => ring(pen, scene.a, 110) }
}

export function walkToNode(): Scene {
  // #region walkToNode
  const root = walkTo('to the mine', mine)
  // #endregion
  const level = { obstacles: [block(220, 70, 20, 150)] }
  return looping(running(root, 'Click to put it elsewhere.', { level, places: { mine } }))
}

export function waitNode(): Scene {
  // #region waitNode
  const root = sequence(walkTo('to the well', well), wait(2), walkTo('home', home))
  // #endregion
  return running(root, 'It waits for two seconds at the well.', { places: { home, well } })
}

export function sequenceNode(): Scene {
  // #region sequenceNode
  const root = sequence(walkTo('1: well', well), walkTo('2: mine', mine), walkTo('3: home', home))
  // #endregion
  return running(root, 'One step follows another.', { places: { home, well, mine } })
}

export function selectorNode(): Scene {
  // #region selectorNode
  const work = selector(walkTo('to the mine', mine), walkTo('to the well instead', well))
  const root = sequence(work, walkTo('home', home))
  // #endregion
  const level: Level = {
    obstacles: [block(320, 0, 10, 130), block(320, 190, 10, 30)],
    doors: [
      {
        id: 'gate',
        points: [
          [325, 130],
          [325, 190],
        ],
        open: false,
      },
    ],
  }
  const scene = running(root, 'With the gate shut, the first child fails. Click to work the gate.', {
    level,
    places: { home, well, mine },
  })
  const { ai } = scene
  let wasClicked = false
  const toggle = (): void => setDoorOpen(ai, 'gate', !isDoorOpen(ai, 'gate'))
  return {
    ...scene,
    tick() {
      if (!wasClicked && ai.tick === 3 * ai.tickRate) toggle()
    },
    click() {
      wasClicked = true
      toggle()
    },
    seconds: 12,
  }
}

export function reactiveSequenceNode(): Scene {
  // #region reactiveSequenceNode
  const root = reactiveSequence(seesFoe, chase)
  // #endregion
  return withFoe(root, 'It chases only while it sees red.', SIGHTED)
}

export function reactiveSelectorNode(): Scene {
  // #region reactiveSelectorNode
  const rounds = sequence(walkTo('to the well', well), walkTo('home', home))
  const root = reactiveSelector(reactiveSequence(seesFoe, chase), rounds)
  // #endregion
  return withFoe(root, 'It leaves its rounds when it sees red.', { ...SIGHTED, places: { home, well } }, oval(200), 90)
}

export function parallelNode(): Scene {
  // #region parallelNode
  const root = sequence(parallel({ needs: 1 }, walkTo('walk', well), spin), walkTo('home', home))
  // #endregion
  return running(root, 'It looks all round on the way out.', {
    perception: { range: 60, fov: 1 },
    places: { home, well },
  })
}

export function scoredSelectorNode(): Scene {
  // #region scoredSelectorNode
  const root = scoredSelector(
    { score: (a) => a.distanceTo(well), node: walkTo('the well is farther', well) },
    { score: (a) => a.distanceTo(mine), node: walkTo('the mine is farther', mine) },
  )
  // #endregion
  return running(root, 'It picks the farther place. Click to put it elsewhere.', { places: { well, mine } })
}

export function reactiveScoredSelectorNode(): Scene {
  // #region reactiveScoredSelectorNode
  const root = reactiveScoredSelector(
    { score: (a) => 100 / a.distanceTo(foe(a)), node: chase },
    { score: () => 1, node: rest },
  )
  // #endregion
  const scene = withFoe(root, '', {})
  return {
    ...scene,
    caption: () => `Chase scores ${(100 / scene.a.distanceTo(scene.red)).toFixed(1)}, and rest 1. Click to send red.`,
  }
}

export function invertNode(): Scene {
  // #region invertNode
  const root = reactiveSequence(invert(seesFoe), walkTo('sneak', mine))
  // #endregion
  const scene = withFoe(root, 'It moves only while it does not see red.', { ...SIGHTED, places: { mine } }, [
    at(240, 20),
    at(200, 120),
    at(420, 20),
  ])
  return looping(scene)
}

export function repeatNode(): Scene {
  const bucket = at(290, 50)
  // #region repeatNode
  const fetch = sequence(walkTo('fill', well), walkTo('pour', bucket))
  const root = sequence(repeat(3, fetch), walkTo('home', home))
  // #endregion
  return running(root, 'It fetches water three times, and goes home.', { places: { home, well, bucket } })
}

export function timeoutNode(): Scene {
  // #region timeoutNode
  const root = selector(timeout(3, chase), walkTo('give up', home))
  // #endregion
  return withFoe(root, 'It gives up after three seconds.', { places: { home } }, oval(), 80)
}

export function cooldownNode(): Scene {
  // #region cooldownNode
  const lunge = action('lunge', { enter: (a) => a.impulse({ x: 170 * a.heading.x, y: 170 * a.heading.y }) })
  const root = reactiveSelector(cooldown(2, lunge), chase)
  // #endregion
  return withFoe(root, 'It lunges once in two seconds.', {}, oval(), 80)
}

export function duringNode(): Scene {
  // #region duringNode
  const errands = sequence(walkTo('well, watching', well), walkTo('mine, watching', mine))
  const wary = during('wary', { enter: (a) => a.steer.face(foe(a)) }, errands)
  const root = sequence(wary, walkTo('home', home))
  // #endregion
  const setting = { steering: { maxSpeed: 90 }, perception: { range: 90, fov: 0.6 }, places: { home, well, mine } }
  return withFoe(root, 'It faces red on two legs of three.', setting, [at(220, 125), at(260, 125)], 15)
}

export function subtreeNode(): Scene {
  // #region subtreeNode
  const report = subtree('report', sequence(walkTo('report home', home), wait(0.5)))
  const root = sequence(walkTo('to the well', well), report, walkTo('to the mine', mine), report)
  // #endregion
  return running(root, 'The same branch follows each errand.', { places: { home, well, mine } })
}

export function walkToSpotNode(): Scene {
  // #region walkToSpotNode
  const root = walkToSpot('take cover', (a) => ({ hiddenFrom: foe(a), max: 300 }), wait(0.3))
  // #endregion
  const level = { obstacles: [block(160, 85, 30, 50), block(290, 85, 30, 50)] }
  const scene = withFoe(root, 'It keeps out of sight.', { level, steering: { maxSpeed: 110 } }, oval(200, 92), 50)
  configure(scene.ai, scene.red.self, { perception: { range: 500 } })
  return scene
}

export function walkToNearestNode(): Scene {
  // #region walkToNearestNode
  const dig = action('dig', { enter: (a) => detach(a.ai, a.target) })
  const root = walkToNearest('to the ore', GOLD, { within: 16 }, sequence(wait(0.5), dig))
  // #endregion
  const scene = running(root, 'Click to add ore.')
  const { ai, a } = scene
  const addOre = ({ x, y }: Point): void => void spawn(ai, x, y, { kind: GOLD, radius: 5, steering: undefined })
  for (const place of [well, mine, MIDDLE]) addOre(place)
  return {
    ...scene,
    tick() {
      if (isEvery(ai, 2) && a.near(1000, GOLD).length < 6) addOre(at(20 + 440 * a.random(), 20 + 180 * a.random()))
    },
    click: addOre,
  }
}

export function lookForNode(): Scene {
  // #region lookForNode
  const root = reactiveSelector(reactiveSequence(seesFoe, chase), lookFor('search', foe, { within: 600 }))
  // #endregion
  const level = { obstacles: [block(140, 60, 30, 110), block(300, 0, 16, 130)] }
  const scene = running(root, 'Click to hide red elsewhere.', {
    level,
    perception: { range: 120, fov: 2, watches: RED },
  })
  const red = spawn(scene.ai, 380, 60, { kind: RED })
  return { ...scene, seconds: 9, click: (place) => red.teleport(place) }
}

export function hasClearShotNode(): Scene {
  // #region hasClearShotNode
  const fire = action('fire', { enter: (a) => a.steer.face(foe(a)), update: () => RUNNING })
  const root = reactiveSelector(reactiveSequence(hasClearShot('clear', foe), fire), rest)
  // #endregion
  const level = { obstacles: [block(190, 105, 24, 40)] }
  const scene = withFoe(root, 'It fires while nothing is in the way.', { level }, [at(340, 200), at(340, 20)], 50)
  const { a, red } = scene
  return {
    ...scene,
    draw(pen) {
      if (a.steer.isOn('face')) line(pen, [a, red], INK.gold, 1.5)
    },
  }
}

export function suspectsNode(): Scene {
  // #region suspectsNode
  const root = reactiveSelector(reactiveSequence(suspects('uneasy', 0.5), chase), rest)
  // #endregion
  const perception = { range: 110, suspicion: { rate: 0.4, decayRate: 0.5 } }
  const scene = withFoe(root, 'It chases while the meter is over half.', { perception })
  return { ...scene, draw: (pen) => meter(pen, scene.a, scene.a.suspicionOf(scene.red.self)) }
}
