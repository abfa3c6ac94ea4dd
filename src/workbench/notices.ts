/** Something that the user can do about a notice. */
export interface Remedy {
  readonly label: string
  act(): void
}

export interface Notice {
  readonly text: string
  readonly isError?: boolean
  readonly remedies?: readonly Remedy[]
  /** Whether what it tells of is still so. Without this it lasts until another of its topic replaces it. */
  readonly isCurrent?: () => boolean
}

/**
 * What a notice is about: something that the user did, the saved code, the saved map, a tick, the scenario's view, or how
 * the run has come out. News of one never hides an error of another.
 */
export type Topic = 'action' | 'code' | 'level' | 'tick' | 'view' | 'outcome'

export interface Shown extends Notice {
  readonly topic: Topic
  /** The file and line of an error, once they are known. */
  place?: string
  isDismissed?: boolean
}

export type Action = () => void | Promise<void>

/** All that the page has to tell the user. */
export class Notices {
  /** Says where in the user's code an error arose, if that can be known. */
  locate: ((error: unknown) => Promise<string | undefined>) | undefined
  private readonly byTopic = new Map<Topic, Shown>()

  /** No success is told while a saved file has a fault. */
  get shown(): Shown[] {
    for (const { topic, isCurrent } of this.byTopic.values()) if (isCurrent?.() === false) this.byTopic.delete(topic)
    const all = [...this.byTopic.values()].filter(({ isDismissed }) => !isDismissed)
    const isOfFile = ({ topic }: Shown): boolean => topic === 'code' || topic === 'level'
    return all.some((notice) => notice.isError && isOfFile(notice))
      ? all.filter((notice) => notice.isError || !isOfFile(notice))
      : all
  }

  /** With no notice, the topic has none. */
  tell(topic: Topic, notice?: Notice): void {
    if (notice?.text) this.byTopic.set(topic, { ...notice, topic })
    else this.byTopic.delete(topic)
  }

  /** For what is worked out afresh in each frame. One that says the same as the last stays dismissed. */
  keep(topic: Topic, notice?: Notice): void {
    if (notice?.text !== this.byTopic.get(topic)?.text) this.tell(topic, notice)
  }

  report(topic: Topic, error: unknown, rest: Partial<Notice> = {}): void {
    const text = error instanceof Error ? error.message : String(error)
    if (topic === 'view' && text === this.byTopic.get(topic)?.text) return
    const notice: Shown = { text, isError: true, ...rest, topic }
    this.byTopic.set(topic, notice)
    void this.locate?.(error).then((place) => (notice.place = place))
  }

  /** If an action is refused, the user is told why. If it is not, the topic's earlier error is over. */
  async attempt(topic: Topic, action: Action): Promise<void> {
    const earlier = this.byTopic.get(topic)
    try {
      const outcome = action()
      if (outcome) await outcome
      if (earlier?.isError && this.byTopic.get(topic) === earlier) this.byTopic.delete(topic)
    } catch (error) {
      this.report(topic, error)
    }
  }
}
