import { Component, type ComponentChildren, h, render, type VNode } from './preact.js'

const REFRESH_MS = 120

export interface Screen {
  readonly redraw: () => void
  readonly destroy: () => void
}

/** Draws from state: now, several times a second, and on `redraw`. While `draw` gives undefined, the last picture stays. */
export function showScreen(container: HTMLElement, draw: () => VNode | undefined): Screen {
  let isDrawing = false
  const redraw = (): void => {
    // Taking out a field that has the focus makes it fire events.
    if (isDrawing) return
    isDrawing = true
    try {
      const picture = draw()
      if (picture) render(picture, container)
    } finally {
      isDrawing = false
    }
  }
  const timer = setInterval(redraw, REFRESH_MS)
  redraw()
  return {
    redraw,
    destroy() {
      clearInterval(timer)
      render(null, container)
    },
  }
}

export function Swatch({ color }: { color: string }): VNode {
  return <i class="prowl-swatch" aria-hidden="true" style={{ background: color }} />
}

interface NumberFieldProps extends Partial<
  Record<'min' | 'max' | 'step' | 'id' | 'name' | 'placeholder' | 'aria-label' | 'data-part', string | number>
> {
  value: number | string
  disabled?: boolean
  'aria-invalid'?: boolean
  /** Afterwards the field shows `value` again, which is the new one unless that was refused. */
  onValue(text: string): void
}

/** It leaves what is being typed alone, unless its value changes meanwhile. */
export class NumberField extends Component<NumberFieldProps> {
  private input: HTMLInputElement | null = null
  private readonly take = (input: HTMLInputElement | null): void => void (this.input = input)

  override componentDidMount(): void {
    this.showValue()
  }

  override componentDidUpdate({ value }: NumberFieldProps): void {
    if (value !== this.props.value) this.showValue()
  }

  render(): VNode {
    const onChange = (): void => {
      this.props.onValue(this.input?.value ?? '')
      this.showValue()
    }
    return (
      <input
        {...{ ...(this.props as object), value: undefined, onValue: undefined }}
        type="number"
        ref={this.take}
        onChange={onChange}
      />
    )
  }

  private showValue(): void {
    if (this.input) this.input.value = String(this.props.value)
  }
}

/** `paint` draws in CSS pixels, each time that the screen is drawn. */
export function Canvas({
  paint,
  label,
  id,
}: {
  paint: (pen: CanvasRenderingContext2D, width: number, height: number) => void
  label: string
  id?: string
}): VNode {
  const take = (canvas: HTMLCanvasElement | null): void => {
    const pen = canvas?.getContext('2d')
    if (!canvas || !pen) return
    const { clientWidth, clientHeight } = canvas
    canvas.width = clientWidth * devicePixelRatio
    canvas.height = clientHeight * devicePixelRatio
    pen.scale(devicePixelRatio, devicePixelRatio)
    pen.font = '11px Inter, system-ui, sans-serif'
    paint(pen, clientWidth, clientHeight)
  }
  return <canvas id={id} role="img" aria-label={label} ref={take} />
}

export function Panel({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <section class="prowl-panel" aria-label={label}>
      {children}
    </section>
  )
}
