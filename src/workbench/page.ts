import { element } from '../inspector/dom.js'
import { addStyles } from '../inspector/styles.js'
import { MARKUP } from './markup.js'
import { WORKBENCH_RULES } from './styles.js'

/** Something that the user can do about a message. */
export interface Remedy {
  readonly label: string
  act(): void
}

type Action = () => void | Promise<void>

export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text
}

export function download(name: string, content: string | Uint8Array): void {
  const link = document.createElement('a')
  link.href = URL.createObjectURL(new Blob([content as BlobPart]))
  link.download = name
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000)
}

/** One workbench's elements, and its ways of speaking to the user. */
export class Page {
  readonly root = element('div', { class: 'prowl-workbench' })
  /** Says where in the user's code an error arose, if that can be known. */
  locate: ((error: unknown) => Promise<string | undefined>) | undefined
  private readonly ending = new AbortController()
  private readonly removeStyles: () => void
  private remedy: Remedy | undefined
  private lastError = ''

  /** A workbench that is the whole page takes its keys, dropped files and address, and gives its parts ids. */
  constructor(
    host: HTMLElement,
    readonly isWholePage: boolean,
  ) {
    this.root.append(Object.assign(element('div'), { innerHTML: MARKUP }))
    this.removeStyles = addStyles(host, WORKBENCH_RULES)
    host.append(this.root)
    if (isWholePage)
      for (const part of this.root.querySelectorAll<HTMLElement>('[data-part]')) part.id = part.dataset.part ?? ''
    this.on('dismiss', 'click', () => this.tell())
    this.on('remedy', 'click', () => this.remedy?.act())
  }

  part<Type extends HTMLElement = HTMLElement>(name: string): Type {
    return this.root.querySelector(`[data-part="${name}"]`) as Type
  }

  on(name: string, type: string, action: Action): void {
    this.part(name).addEventListener(type, () => void this.attempt(action))
  }

  /** Listens to all of the page that belongs to the workbench. */
  onAnywhere<Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void {
    const target: EventTarget = this.isWholePage || type === 'blur' ? window : this.root
    target.addEventListener(type, listener as EventListener, { signal: this.ending.signal })
  }

  /** If a new value is refused, the reason goes beside its field, and the field goes back to the value that is in use. */
  onField(field: HTMLElement, apply: () => void, showValue: () => void): void {
    field.addEventListener('change', () => {
      this.clearRefusals()
      try {
        apply()
      } catch (error) {
        showValue()
        field.setAttribute('aria-invalid', 'true')
        field
          .closest('.field, .row')
          ?.after(element('small', { class: 'refusal', role: 'alert' }, (error as Error).message))
      }
    })
  }

  clearRefusals(): void {
    for (const refusal of this.root.querySelectorAll('.refusal')) refusal.remove()
    for (const field of this.root.querySelectorAll('[aria-invalid]')) field.removeAttribute('aria-invalid')
  }

  /** Shows a message over the picture, or with none hides it. */
  tell(message = '', { isError = false, remedy }: { isError?: boolean; remedy?: Remedy } = {}): void {
    this.remedy = remedy
    this.lastError = ''
    setText(this.part('notice-text'), message)
    setText(this.part('remedy'), remedy?.label ?? 'Go on')
    this.part('remedy').hidden = !remedy
    this.part('notice').hidden = message === ''
    this.part('notice').classList.toggle('error', isError)
  }

  report(error: unknown, remedy?: Remedy): void {
    const message = error instanceof Error ? error.message : String(error)
    if (message === this.lastError) return
    this.tell(message, { isError: true, remedy })
    this.lastError = message
    void this.locate?.(error).then((place) => {
      if (place && this.lastError === message) setText(this.part('notice-text'), `${place}\n${message}`)
    })
  }

  /** Runs what the user asked for. If it is refused, they are told why and everything stays as it was. */
  async attempt(action: Action): Promise<void> {
    try {
      await action()
    } catch (error) {
      this.report(error)
    }
  }

  destroy(): void {
    this.ending.abort()
    this.removeStyles()
    this.root.remove()
  }
}
