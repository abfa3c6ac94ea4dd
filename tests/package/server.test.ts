import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { Client } from '@colyseus/sdk'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { chromiumPath, launch } from '../../scripts/browser.mjs'
import { describeWith } from '../support/environment'
import { WITHOUT_WEBGL } from '../support/page'

let server, address
let complaints = ''
const soon = (read) => expect.poll(read, { timeout: 20_000 })
const figuresOf = (room) => [...(room.state.figures?.values() ?? [])]
const figureOf = (room, { sessionId }) => figuresOf(room).find(({ player }) => player === sessionId)

beforeAll(async () => {
  execFileSync('node_modules/.bin/tsc', ['-p', 'examples/colyseus'])
  server = spawn(process.execPath, ['examples/colyseus/out/server.js'], {
    env: { ...process.env, PORT: '0', HOST: '127.0.0.1' },
  })
  server.stderr.on('data', (text) => (complaints += text))
  address = /http:\S+/.exec(String(await once(server.stdout, 'data')))[0]
})
afterAll(() => server.kill('SIGKILL'))

test('two clients see the agents move, and one sees the other leave', async () => {
  const first = await new Client(address).create('hunt')
  const second = await new Client(address).joinById(first.roomId)
  await soon(() => figuresOf(first).length).toBe(22)
  await soon(() => figuresOf(second).filter(({ state, x }) => state && x < 700).length).toBeGreaterThan(5)
  second.send('go', { x: 60, y: 480 })
  await soon(() => figureOf(first, second).y).toBeGreaterThan(400)
  await second.leave()
  await soon(() => figuresOf(first).length).toBe(21)
  expect(figureOf(first, second)).toBeUndefined()
  await first.leave()
})

test('malformed input is refused, and both its own room and another go on', async () => {
  const [bad, other] = [await new Client(address).create('hunt'), await new Client(address).create('hunt')]
  const refusals = []
  bad.onMessage('refused', (reason) => refusals.push(reason))
  const messages = [undefined, null, 7, 'north', [], { x: 1 }, { x: '1', y: '2' }, { x: NaN, y: 0 }, { x: 1e30, y: 0 }]
  for (const message of messages) bad.send('go', message)
  bad.send('fly', {})
  await soon(() => refusals.length).toBe(messages.length + 1)
  for (const room of [bad, other]) room.send('go', { x: 60, y: 40 })
  for (const room of [bad, other]) await soon(() => figureOf(room, room)?.y).toBeLessThan(150)
  await Promise.all([bad.leave(), other.leave()])
  expect(complaints).toBe('')
})

describeWith('Chromium', chromiumPath, 'the page for players', () => {
  test('joins, and a click moves its player', async () => {
    const watcher = await new Client(address).joinOrCreate('hunt')
    const browser = await launch(WITHOUT_WEBGL)
    try {
      const page = await browser.newPage()
      await page.goto(address)
      await page.getByText('players: 2').waitFor()
      await page.locator('canvas').click({ position: { x: 60, y: 40 } })
      await soon(() => figuresOf(watcher).some(({ player, y }) => player && y < 150)).toBe(true)
    } finally {
      await Promise.all([browser.close(), watcher.leave()])
    }
  })
})
