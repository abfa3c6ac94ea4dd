// Run `npm run example:peers`. Two peers share this page, and nothing but a slow link that loses packets.
import { agent, listAgents } from 'prowl-ecs'
import { type Command, FIELD, kindOf } from './game.js'
import { Link } from './link.js'
import { type Packet, Peer } from './peer.js'

const TICK_MILLISECONDS = 1000 / 60
const input = (name: string): HTMLInputElement => document.querySelector(`[name=${name}]`) as HTMLInputElement
const quality = {
  get delay(): number {
    return input('delay').valueAsNumber / TICK_MILLISECONDS
  },
  get loss(): number {
    return input('loss').valueAsNumber / 100
  },
}

const sides = [...document.querySelectorAll('figure')].map((figure, player) => {
  const canvas = Object.assign(figure.querySelector('canvas') as HTMLCanvasElement, {
    width: FIELD.width,
    height: FIELD.height,
  })
  const waiting: Command[] = []
  canvas.onpointerdown = ({ offsetX, offsetY }) => {
    const scale = FIELD.width / canvas.clientWidth
    waiting.push({ action: input('action').value as Command['action'], x: offsetX * scale, y: offsetY * scale })
  }
  return {
    peer: new Peer(player),
    link: new Link<Packet>(quality),
    waiting,
    pen: canvas.getContext('2d') as CanvasRenderingContext2D,
    caption: figure.querySelector('output') as HTMLOutputElement,
  }
})

function makeUpCommand(): Command {
  const action = (['go', 'go', 'call', 'build'] as const)[Math.floor(4 * Math.random())]
  return { action, x: 20 + Math.random() * (FIELD.width - 40), y: 20 + Math.random() * (FIELD.height - 40) }
}

function tick(): void {
  for (const { peer, link, waiting } of sides) {
    if (input('bots').checked && Math.random() < 1 / 60) waiting.push(makeUpCommand())
    if (peer.advance(waiting[0] ?? null)) waiting.shift()
    for (const packet of link.exchange(peer.packet())) sides[1 - peer.player].peer.receive(packet)
  }
}

function draw({ peer: { ai, stats }, pen, caption }: (typeof sides)[number]): void {
  pen.clearRect(0, 0, FIELD.width, FIELD.height)
  pen.fillStyle = '#3d4a5f'
  for (const obstacle of ai.level.obstacles)
    if (obstacle.shape === 'polygon') pen.fill(new Path2D(`M${obstacle.points.join('L')}Z`))
  for (const ref of listAgents(ai)) {
    const { x, y, radius, kind } = agent(ai, ref)
    pen.fillStyle = kind === kindOf(0) ? '#7ee787' : '#ffa657'
    pen.beginPath()
    pen.arc(x, y, radius, 0, 2 * Math.PI)
    pen.fill()
  }
  const verdict = stats.desyncAt ? `Out of step at tick ${stats.desyncAt}` : `In step at tick ${stats.agreedAt}`
  caption.value = `Tick ${ai.tick}, after ${stats.rollbacks} rollbacks. ${verdict}.`
}

let due = performance.now()
requestAnimationFrame(function frame(now) {
  for (due = Math.max(due, now - 250); due < now; due += TICK_MILLISECONDS) tick()
  sides.forEach(draw)
  requestAnimationFrame(frame)
})
