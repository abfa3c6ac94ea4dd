import { Letter, Link, type Mailbox, UNSCOPED } from '../../components/mailbox.js'
import type { Runtime } from '../runtime.js'
import { findEntity, grownTo } from './roster.js'

type Chain = Link.Inbox | Link.Scoped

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
  if (mailbox.queued === mailbox.queue.length) mailbox.queue = grownTo(mailbox.queue, mailbox.queued * 2 + 64)
  settle(mailbox, letter, mailbox.queued++)
}

function dequeue(mailbox: Mailbox, letter: Letter): void {
  const last = mailbox.pool[mailbox.queue[--mailbox.queued]]
  if (last !== letter) settle(mailbox, last, letter.place)
  letter.place = -1
}

function headsOf(runtime: Runtime, chain: Chain): Int32Array {
  return chain === Link.Inbox ? runtime.mail.inbox : runtime.mail.scoped
}

/** The index of the letter that follows one in a chain, or 0. */
export function nextIn(mailbox: Mailbox, chain: Chain, index: number): number {
  return mailbox.links[index * Link.Count + chain]
}

function link(runtime: Runtime, chain: Chain, { index }: Letter, entity: number): void {
  const { links } = runtime.mailbox
  const heads = headsOf(runtime, chain)
  links[index * Link.Count + chain] = heads[entity]
  links[index * Link.Count + chain + 1] = 0
  links[heads[entity] * Link.Count + chain + 1] = index
  heads[entity] = index
}

function unlink(runtime: Runtime, chain: Chain, { index }: Letter, owner: number): void {
  const { links } = runtime.mailbox
  const next = links[index * Link.Count + chain]
  const previous = links[index * Link.Count + chain + 1]
  if (previous === 0) headsOf(runtime, chain)[findEntity(runtime, owner)] = next
  else links[previous * Link.Count + chain] = next
  links[next * Link.Count + chain + 1] = previous
}

export function takeLetter(mailbox: Mailbox): Letter {
  const { pool } = mailbox
  if (mailbox.free === 0) mailbox.free = pool.push(new Letter(pool.length)) - 1
  if (mailbox.links.length < pool.length * Link.Count)
    mailbox.links = grownTo(mailbox.links, Math.ceil(pool.length * 1.5) * Link.Count)
  const letter = pool[mailbox.free]
  mailbox.free = nextIn(mailbox, Link.Inbox, letter.index)
  mailbox.pending++
  return letter
}

/** Files a filled-in letter. Its recipient must be alive, and so must its sender if it is scoped. */
export function fileLetter(runtime: Runtime, letter: Letter): void {
  link(runtime, Link.Inbox, letter, findEntity(runtime, letter.to))
  if (letter.scope !== UNSCOPED) link(runtime, Link.Scoped, letter, findEntity(runtime, letter.from))
  if (!letter.held && letter.suspendedBy === 0) enqueue(runtime.mailbox, letter)
}

export function discardLetter(runtime: Runtime, letter: Letter): void {
  const { mailbox } = runtime
  if (letter.place >= 0) dequeue(mailbox, letter)
  unlink(runtime, Link.Inbox, letter, letter.to)
  if (letter.scope !== UNSCOPED) unlink(runtime, Link.Scoped, letter, letter.from)
  mailbox.pending--
  letter.id = 0
  mailbox.links[letter.index * Link.Count + Link.Inbox] = mailbox.free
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
  for (let index = headsOf(runtime, chain)[entity]; index !== 0; index = nextIn(runtime.mailbox, chain, index))
    letters.push(pool[index])
  return letters.reverse()
}
