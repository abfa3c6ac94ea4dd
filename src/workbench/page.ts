import { addStyles, PANEL_RULES } from '../inspector/styles.js'
import { WORKBENCH_RULES } from './styles.js'

export function download(name: string, content: string | Uint8Array): void {
  const link = document.createElement('a')
  link.href = URL.createObjectURL(new Blob([content as BlobPart]))
  link.download = name
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000)
}

/** One workbench's place in a document. */
export class Page {
  readonly root = Object.assign(document.createElement('div'), { className: 'prowl-workbench' })
  private readonly ending = new AbortController()
  private readonly removeStyles: () => void

  /** A workbench that is the whole page takes its keys, dropped files and address, and gives its parts ids. */
  constructor(
    host: HTMLElement,
    readonly isWholePage: boolean,
    readonly docs: string | undefined,
  ) {
    this.removeStyles = addStyles(host, PANEL_RULES + WORKBENCH_RULES)
    host.append(this.root)
  }

  /** The attributes that name a part, for its styles and for scripts. */
  readonly named = (name: string): { id?: string; 'data-part': string } => ({
    id: this.isWholePage ? name : undefined,
    'data-part': name,
  })

  get stage(): HTMLElement {
    return this.root.querySelector('main') as HTMLElement
  }

  /** Listens to all of the page that belongs to the workbench. */
  onAnywhere<Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void {
    const target: EventTarget = this.isWholePage || type === 'blur' ? window : this.root
    target.addEventListener(type, listener as EventListener, { signal: this.ending.signal })
  }

  destroy(): void {
    this.ending.abort()
    this.removeStyles()
    this.root.remove()
  }
}
