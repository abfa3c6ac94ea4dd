import type { Schema } from '../../components/columns.js'
import type { Message, Signal } from '../../components/mailbox.js'
import type { Agent } from '../../systems/agent/agent.js'

/** The names that one machine's definition may use. */
interface Vocabulary {
  agent: unknown
  guard: string
  message: string
  state: string
}

type Destination<State> =
  | { to: State; push?: never; pop?: never }
  | { push: State; to?: never; pop?: never }
  | { pop: true; to?: never; push?: never }

type PolledRow<Words extends Vocabulary, State> = Destination<State> & {
  /** The name of a guard. */
  when?: Words['guard']
  /** Seconds in the state: a number, `[min, max]` drawn on entry, or a function called on entry. */
  after?: number | readonly [min: number, max: number] | ((agent: Words['agent']) => number)
  /** Runs between the old state's `exit` and the new one's `enter`. */
  run?: (agent: Words['agent']) => void
}

/** With no destination, it handles the message and stays. */
type MessageRow<Words extends Vocabulary, State> = (Destination<State> | { to?: never; push?: never; pop?: never }) & {
  when?: Words['guard']
  run?: (agent: Words['agent'], message: Message<Words['message']>) => void
}

interface Behaviour<Words extends Vocabulary, State> {
  enter?: (agent: Words['agent']) => void
  update?: (agent: Words['agent']) => void
  /** Tried from the top after `update`; the first match wins. */
  transitions?: readonly PolledRow<Words, State>[]
  on?: { [Type in Words['message']]?: MessageRow<Words, State> | readonly MessageRow<Words, State>[] }
}

interface StateDefinition<Words extends Vocabulary, State> extends Behaviour<Words, State> {
  exit?: (agent: Words['agent']) => void
  /** Runs in place of `enter` when a `pop` returns to this state. */
  resume?: (agent: Words['agent']) => void
  /** Replaces the agent's own while the state lasts. */
  maxSpeed?: number | ((agent: Words['agent']) => number)
}

/** `Tree` is inferred from the nesting of `states`, and has nothing but their names. */
type States<Tree, Words extends Vocabulary> = {
  [Name in keyof Tree]: NoInfer<StateDefinition<Words, Words['state'] | (keyof Tree & string)>> & {
    initial?: NoInfer<keyof Tree[Name] & string>
    states?: States<Tree[Name], Words>
  }
}

export type StateNames<Tree> = {
  [Name in keyof Tree & string]: Name | (unknown extends Tree[Name] ? never : `${Name}.${StateNames<Tree[Name]>}`)
}[keyof Tree & string]

interface WordsOf<Data extends Schema, MessageType extends string, Guard extends string, Tree> {
  agent: Agent<Data, MessageType | Signal>
  guard: Guard
  message: MessageType | Signal
  state: StateNames<Tree>
}

export interface MachineDefinition<Data extends Schema, MessageType extends string, Guard extends string, Tree> {
  name: string
  initial: NoInfer<keyof Tree & string>
  /** Every message type that it sends or handles. */
  messages?: readonly MessageType[]
  /** Per agent, packed, zero at first, and saved in snapshots. */
  data?: Data
  /** Named conditions, which only read. In a message's row they also get the message. */
  guards?: Record<
    Guard,
    NoInfer<(agent: Agent<Data, MessageType | Signal>, message: Message<MessageType | Signal>) => boolean>
  >
  /** Applies in every state: its rows come first, and its handlers last. */
  global?: NoInfer<Behaviour<WordsOf<Data, MessageType, Guard, Tree>, StateNames<Tree>>>
  states: States<Tree, NoInfer<WordsOf<Data, MessageType, Guard, Tree>>>
}
