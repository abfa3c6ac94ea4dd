import { Letter, type Mailbox, UNSCOPED } from '../../components/mailbox.js'
import type { Runtime } from '../runtime.js'
import { findEntity } from './roster.js'

type Chain = 'inbox' | 'scoped'

function precedes(first: Letter, second: Letter): boolean {
  return first.due < second.due || (first.due === second.due && first.id < second.id)
}

function put(mailbox: Mailbox, letter: Letter, place: number): void {
  mailbox.queue[place] = letter.index
  letter.place = place
}

/** Moves a letter from a vacant place in the heap to where it belongs. */
function settle(mailbox: Mailbox, letter: Letter, place: number): void {
  const { queue, pool, queued } = mailbox
  while (place > 0 && precedes(letter, pool[queue[(place - 1) >> 1]])) {
    put(mailbox, pool[queue[(place - 1) >> 1]], place)
    place = (place - 1) >> 1
  }
  for (let child = place * 2 + 1; child < queued; child = place * 2 + 1) {
    if (child + 1 < queued && precedes(pool[queue[child + 1]], pool[queue[child]])) child++
    if (!precedes(pool[queue[child]], letter)) break
    put(mailbox, pool[queue[child]], place)
    place = child
  }
  put(mailbox, letter, place)
}

function enqueue(mailbox: Mailbox, letter: Letter): void {
  if (mailbox.queued === mailbox.queue.length) {
    const grown = new Int32Array(mailbox.queued * 2 + 64)
    grown.set(mailbox.queue)
    mailbox.queue = grown
  }
  settle(mailbox, letter, mailbox.queued++)
}

function dequeue(mailbox: Mailbox, letter: Letter): void {
  const last = mailbox.pool[mailbox.queue[--mailbox.queued]]
  if (last !== letter) settle(mailbox, last, letter.place)
  letter.place = -1
}

function link(runtime: Runtime, chain: Chain, letter: Letter, entity: number): void {
  const first = runtime.mail[chain][entity]
  letter.next[chain] = first
  letter.previous[chain] = 0
  runtime.mailbox.pool[first].previous[chain] = letter.index
  runtime.mail[chain][entity] = letter.index
}

function unlink(runtime: Runtime, chain: Chain, letter: Letter, owner: number): void {
  const { pool } = runtime.mailbox
  const next = letter.next[chain]
  const previous = letter.previous[chain]
  if (previous === 0) runtime.mail[chain][findEntity(runtime, owner)] = next
  else pool[previous].next[chain] = next
  pool[next].previous[chain] = previous
}

export function takeLetter(mailbox: Mailbox): Letter {
  if (mailbox.free === 0) mailbox.free = mailbox.pool.push(new Letter(mailbox.pool.length)) - 1
  const letter = mailbox.pool[mailbox.free]
  mailbox.free = letter.next.inbox
  mailbox.pending++
  return letter
}

/** Files a filled-in letter. Its recipient must be alive, and so must its sender if it is scoped. */
export function fileLetter(runtime: Runtime, letter: Letter): void {
  link(runtime, 'inbox', letter, findEntity(runtime, letter.to))
  if (letter.scope !== UNSCOPED) link(runtime, 'scoped', letter, findEntity(runtime, letter.from))
  if (!letter.held && letter.suspendedBy === 0) enqueue(runtime.mailbox, letter)
}

export function discardLetter(runtime: Runtime, letter: Letter): void {
  const { mailbox } = runtime
  if (letter.place >= 0) dequeue(mailbox, letter)
  unlink(runtime, 'inbox', letter, letter.to)
  if (letter.scope !== UNSCOPED) unlink(runtime, 'scoped', letter, letter.from)
  mailbox.pending--
  letter.id = 0
  letter.next.inbox = mailbox.free
  mailbox.free = letter.index
}

/** Stops or restarts a letter's clock to match its `held` and `suspendedBy`. */
export function applyFreeze(runtime: Runtime, letter: Letter): void {
  const frozen = letter.held || letter.suspendedBy !== 0
  if (frozen && letter.place >= 0) {
    dequeue(runtime.mailbox, letter)
    letter.due = Math.max(0, letter.due - runtime.tick)
  } else if (!frozen && letter.place < 0) {
    letter.due = runtime.tick + Math.max(letter.due, runtime.mailbox.delivering ? 1 : 0)
    enqueue(runtime.mailbox, letter)
  }
}

/** Every letter on its way, frozen or not, in sending order. */
export function pendingLetters(mailbox: Mailbox): Letter[] {
  return mailbox.pool.filter((letter) => letter.id !== 0).sort((first, second) => first.id - second.id)
}

/** The letters in one of an agent's chains, in sending order. */
export function lettersOf(runtime: Runtime, chain: Chain, entity: number): Letter[] {
  const { pool } = runtime.mailbox
  const letters: Letter[] = []
  for (let index = runtime.mail[chain][entity]; index !== 0; index = pool[index].next[chain]) letters.push(pool[index])
  return letters.reverse()
}
