// A Colyseus room for each game. Players only ask where to go, and the server decides all that happens.
import { randomInt } from 'node:crypto'
import { type Client, Room } from '@colyseus/core'
import { schema } from '@colyseus/schema'
import { advance, agent, destroyAi, listAgents, type Ref } from 'prowl-ecs'
import { goTo } from 'prowl-ecs/navigation'
import { WOLF } from './field.js'
import { addPlayer, isOnField, removePlayer, startGame } from './game.js'

const Figure = schema({ x: 'float32', y: 'float32', state: 'string', player: 'string' })
/** By Ref, which is the same wherever it is sent, as an entity id is not. */
const Field = schema({ figures: { map: Figure } })

export class Hunt extends Room {
  maxClients = 4
  maxMessagesPerSecond = 30
  state = new Field()
  private readonly ai = startGame(randomInt(2 ** 31))
  private readonly players = new Map<string, Ref>()

  // #region room
  onCreate(): void {
    this.onMessage('go', (client, place: unknown) => {
      const player = this.players.get(client.sessionId)
      if (player && isOnField(place)) goTo(agent(this.ai, player), { x: place.x, y: place.y }, { orNearest: true })
      else client.send('refused', '"go" takes { x, y }, on the field.')
    })
    this.onMessage('*', (client) => client.send('refused', 'The only message is "go".'))
    this.setSimulationInterval((milliseconds) => {
      if (advance(this.ai, milliseconds / 1000).ticks > 0) this.publish()
    }, 1000 / this.ai.tickRate)
  }

  onDispose(): void {
    destroyAi(this.ai)
  }
  // #endregion

  onJoin({ sessionId }: Client): void {
    const { self, x, y } = addPlayer(this.ai)
    this.players.set(sessionId, self)
    this.state.figures.set(String(self), new Figure({ x, y, state: '', player: sessionId }))
  }

  onLeave({ sessionId }: Client): void {
    const player = this.players.get(sessionId)
    if (!player) return
    removePlayer(this.ai, player)
    this.players.delete(sessionId)
    this.state.figures.delete(String(player))
  }

  /** Without this, a fault in one room would end the process, and every other room with it. */
  onUncaughtException(error: Error): void {
    console.error(error)
  }

  // #region publish
  private publish(): void {
    const { figures } = this.state
    for (const ref of listAgents(this.ai)) {
      const { x, y, kind, state } = agent(this.ai, ref)
      if (!figures.has(String(ref))) figures.set(String(ref), new Figure({ player: '' }))
      figures.get(String(ref))?.assign({ x, y, state: kind === WOLF ? state : '' })
    }
  }
  // #endregion
}
