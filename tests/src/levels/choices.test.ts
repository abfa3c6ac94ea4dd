/* Where an option would read a level another way, errors and warnings say so as data. */
import { loadLevel } from 'prowl-ecs/levels'
import { expect, test } from 'vitest'
import { ldtkProject, openText, propertiesOf, tiledMap, tileLayer } from '../../support/maps'

function choicesOf(map, options = {}) {
  const heard = []
  openText(map, { ...options, onWarning: (_, choice) => heard.push(choice) })
  return heard
}

const failureOf = (map, options) =>
  loadLevel('map', { read: async () => JSON.stringify(map), ...options }).catch((error) => error)

const project = ldtkProject('Walls', ['wall', 'water'])
const levelOf = (identifier, iid, pxWid) => ({ ...project.levels[0], identifier, iid, pxWid })
const worlds = {
  ...project,
  levels: [],
  worlds: [
    { identifier: 'Up', levels: [levelOf('Hall', 'a', 64), levelOf('Twin', 'b', 65), levelOf('twin', 'c', 66)] },
    { identifier: 'Down', levels: [levelOf('Hall', 'd', 67)] },
  ],
}

test('each choice of a level opens that level', async () => {
  const choice = { option: 'level', choices: ['Up/Hall', 'b', 'c', 'Down/Hall'] }
  expect(choicesOf(worlds)).toEqual([choice])
  expect(choice.choices.map((level) => openText(worlds, { level }).bounds.width)).toEqual([64, 65, 66, 67])
  for (const level of ['Hall', 'Cellar']) {
    const { name, message, cause } = await failureOf(worlds, { level })
    expect({ name, message, cause }).toEqual({
      name: 'ProwlError',
      message: expect.stringMatching(/^map: /),
      cause: choice,
    })
  }
})

test.each([
  [
    tiledMap([tileLayer('art'), tileLayer('')], [{ id: 0, type: 'Rock', properties: propertiesOf({ hard: true }) }]),
    ['hard', 'art', 'rock'],
  ],
  [tiledMap([tileLayer('walls'), tileLayer('blockers')]), ['blockers']],
  [ldtkProject('Walls', [null, null]), ['Walls=1', 'Walls=2', 'Walls']],
  [ldtkProject('Collisions', ['dirt', 'sky']), ['dirt', 'sky', 'Collisions']],
  [ldtkProject('Collisions', ['walls', 'rock']), ['rock', 'walls']],
])('each choice of what is solid makes walls, and ends the warning (%#)', (map, choices) => {
  expect(choicesOf(map)).toEqual([{ option: 'solid', choices }])
  for (const name of choices) {
    const { obstacles, warnings } = openText(map, { solid: [name] })
    expect([obstacles.length, warnings], name).toEqual([1, []])
  }
})

test('a name that the map lacks is refused with those that it has', async () => {
  const { cause } = await failureOf(tiledMap([tileLayer('art')]), { solid: ['rock'] })
  expect(cause).toEqual({ option: 'solid', choices: ['art'] })
})

test('a warning that no option settles comes alone', () => {
  const heard = []
  openText(tiledMap([{ type: 'imagelayer', name: 'walls' }]), { onWarning: (...all) => heard.push(all.length) })
  expect(heard).toEqual([1])
})
