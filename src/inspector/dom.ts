type Child = Node | string
type Attributes = Readonly<Record<string, string | number>>

function fill<Made extends Element>(made: Made, attributes: Attributes, children: readonly Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value))
  // Strings become text nodes, so a user's names can never be read as markup.
  made.append(...children)
  return made
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children)
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children)
}

export function button(label: string, onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const made = element('button', { type: 'button', ...attributes }, label)
  made.addEventListener('click', onClick)
  return made
}

export function swatch(color: string): HTMLElement {
  const made = element('i', { class: 'prowl-swatch', 'aria-hidden': 'true' })
  made.style.background = color
  return made
}

/** Sizes a canvas to its box on this screen, and returns a context that draws in CSS pixels. */
export function penFor(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  canvas.width = canvas.clientWidth * devicePixelRatio
  canvas.height = canvas.clientHeight * devicePixelRatio
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D
  pen.scale(devicePixelRatio, devicePixelRatio)
  pen.font = '11px Inter, system-ui, sans-serif'
  return pen
}
