import type { Schema } from '../../components/columns.js'
import type { Message, Signal } from '../../components/messages.js'
import type { Agent } from '../parts/agent.js'

/** The names that one machine's definition may use. */
interface Vocabulary {
  agent: unknown
  guard: string
  score: string
  message: string
}

interface Reentry {
  /** With false, the row is passed over while the agent is in its destination already. By default it enters afresh. */
  reenter?: boolean
}

/** Where a row leads. A state is named by its dotted path, or by its bare name among its siblings. */
type Destination<State> =
  | ({ to: State; push?: never; pop?: never } & Reentry)
  | ({ push: State; to?: never; pop?: never } & Reentry)
  | { pop: true; to?: never; push?: never }

/** The option with the best score above 0 is taken, and the first of equals. If there is none, the row is passed over. */
interface Choice<Words extends Vocabulary, State> {
  /** The options, each a destination with a score. */
  choose: readonly (Destination<State> & {
    /** The name of a score. */
    score: Words['score']
    /** Seconds from the moment of choosing in which it is not chosen again. */
    cooldown?: number
    /** Runs between the old state's `exit` and the new one's `enter`. */
    run?: (agent: Words['agent']) => void
  })[]
  to?: never
  push?: never
  pop?: never
}

/** A row of `transitions`. It has `to`, `push`, `pop: true` or `choose`, and may have `reenter`. With both `when` and `after`, both have to hold. */
export type PolledRow<Words extends Vocabulary, State> = (Destination<State> | Choice<Words, State>) & {
  /** The name of a guard. */
  when?: Words['guard']
  /** Seconds in the state: a number, `[min, max]` drawn on entry, or a function called on entry. */
  after?: number | readonly [min: number, max: number] | ((agent: Words['agent']) => number)
  /** Runs between the old state's `exit` and the new one's `enter`. */
  run?: (agent: Words['agent']) => void
}

type Staying = { to?: never; push?: never; pop?: never }

/** A row of `on`. It may have `to`, `push`, `pop: true` or `choose`. With none, it handles the message and stays. */
export type MessageRow<Words extends Vocabulary, State> = (Destination<State> | Choice<Words, State> | Staying) & {
  /** The name of a guard, which also gets the message. */
  when?: Words['guard']
  /** Runs as the row fires, before any new state's `enter`. */
  run?: (agent: Words['agent'], message: Message<Words['message']>) => void
}

interface Behaviour<Words extends Vocabulary, State> {
  /** Runs once, as the state begins. What it orders ends with the state. */
  enter?: (agent: Words['agent']) => void
  /** Runs in every tick in which the agent decides, before the rows are tried. */
  update?: (agent: Words['agent']) => void
  /** Tried from the top after `update`; the first match wins. */
  transitions?: readonly PolledRow<Words, State>[]
  /** Rows for messages and signals, by their type. */
  on?: { [Type in Words['message']]?: MessageRow<Words, State> | readonly MessageRow<Words, State>[] }
}

/** One state of a machine. A state with `states` and `initial` of its own is a parent. */
export interface StateDefinition<Words extends Vocabulary, State> extends Behaviour<Words, State> {
  /** Runs once, as the state ends. */
  exit?: (agent: Words['agent']) => void
  /** Runs in place of `enter` when a `pop` returns to this state. */
  resume?: (agent: Words['agent']) => void
  /** In world units a second. It replaces the agent's own while the state lasts. */
  maxSpeed?: number | ((agent: Words['agent']) => number)
  /** Replaces the agent's `maxForce` while the state lasts. Without it, a force that was left to its default rises with the state's speed. */
  maxForce?: number | ((agent: Words['agent']) => number)
}

/*
 * TypeScript reads a definition twice: first without the functions whose arguments it has to work out, and then whole.
 * `Tree` has the states' names and nesting, but the first reading misses states that hold nothing but such functions.
 * It does find `Top` and `Inner`: the names at the top, and those directly inside any of them. So that reading, and
 * hooks' arguments, go by those two. `Whole` tells the readings apart, because it is unknown in the first.
 */

type LikelyNames<Top extends string, Inner extends string> = Top | `${Top}.${Inner}` | `${Top}.${Inner}.${string}`

export type StateNames<Tree> = {
  [Name in keyof Tree & string]: Name | (unknown extends Tree[Name] ? never : `${Name}.${StateNames<Tree[Name]>}`)
}[keyof Tree & string]

type AllNames<Tree, Whole, Likely> = unknown extends Whole ? Likely : StateNames<Tree>

type States<Tree, Words extends Vocabulary, Names, Whole> = {
  [Name in keyof Tree]: NoInfer<StateDefinition<Words, Names | (keyof Tree & string)>> & {
    initial?: NoInfer<unknown extends Whole & Tree[Name] ? string : keyof Tree[Name] & string>
    states?: States<Tree[Name], Words, Names, Whole>
  }
}

/** These two ask nothing more of `states`. They are only there to be inferred from it. */
type InferWhole<Whole> = [Whole] extends [never] ? Whole : unknown
type InferNames<Top extends string, Inner extends string> = Record<
  Top,
  { [Key in keyof StateDefinition<Vocabulary, string> | 'initial']?: unknown } & {
    states?: Partial<Record<Inner, unknown>>
  }
>

interface WordsOf<
  Data extends Schema,
  MessageType extends string,
  Guard extends string,
  Known extends string,
  Score extends string,
> {
  agent: Agent<Data, MessageType | Signal, string, Known>
  guard: Guard
  score: Score
  message: MessageType | Signal
}

/** `defineMachine` infers all of its type arguments. */
export interface MachineDefinition<
  Data extends Schema,
  MessageType extends string,
  Guard extends string,
  Tree,
  Whole = Tree,
  Top extends string = string,
  Inner extends string = string,
  Score extends string = string,
> {
  /** What saves, traces and errors know the machine by. No two in a world may share one. */
  name: string
  /** The state that an agent starts in, which is one of those at the top. */
  initial: NoInfer<unknown extends Whole ? Top : keyof Tree & string>
  /** Every message type that it sends or handles. */
  messages?: readonly MessageType[]
  /** Per agent, packed, zero at first, and saved in snapshots. */
  data?: Data
  /** Names for the values of some fields, as in `{ species: { shark: 1, cod: 2 } }`. Traces and the inspector show them. */
  valueNames?: { [Field in keyof NoInfer<Data>]?: Readonly<Record<string, number>> }
  /** A field in `valueNames` whose value names an agent in traces, in place of the machine's name. */
  namedBy?: keyof NoInfer<Data> & string
  /** More to show beside an agent's data, such as whether it is hungry. It only reads, and only watchers call it. */
  describe?: NoInfer<
    (agent: Agent<Data, MessageType | Signal, string, LikelyNames<Top, Inner>>) => Readonly<Record<string, unknown>>
  >
  /** Named conditions, which only read. In a message's row they also get the message. */
  guards?: Record<
    Guard,
    NoInfer<
      (
        agent: Agent<Data, MessageType | Signal, string, LikelyNames<Top, Inner>>,
        message: Message<MessageType | Signal>,
      ) => boolean
    >
  >
  /** Named ratings for `choose` rows, which only read. */
  scores?: Record<Score, NoInfer<(agent: Agent<Data, MessageType | Signal, string, LikelyNames<Top, Inner>>) => number>>
  /** Applies in every state: its rows come first, and its handlers last. */
  global?: NoInfer<
    Behaviour<
      WordsOf<Data, MessageType, Guard, LikelyNames<Top, Inner>, Score>,
      AllNames<Tree, Whole, LikelyNames<Top, Inner>>
    >
  >
  /**
   * The states by name. Each may have `enter`, `update`, `exit`, `resume`, `transitions`, `on`, `maxSpeed` and
   * `maxForce`, and `states` of its own with an `initial`.
   */
  states: States<
    Tree,
    NoInfer<WordsOf<Data, MessageType, Guard, LikelyNames<Top, Inner>, Score>>,
    NoInfer<AllNames<Tree, Whole, LikelyNames<Top, Inner>>>,
    NoInfer<Whole>
  > &
    InferWhole<Whole> &
    InferNames<Top, Inner>
}
