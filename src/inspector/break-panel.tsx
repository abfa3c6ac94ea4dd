import { Breakpoint, CONDITIONS } from './breakpoint.js'
import { h, type VNode } from './preact.js'
import { Panel } from './widgets.js'

export function BreakPanel({ breakpoint, redraw }: { breakpoint: Breakpoint; redraw: () => void }): VNode {
  const { name, names } = breakpoint
  const choice = (
    label: string,
    key: 'subject' | 'condition' | 'name',
    options: [value: string, text: string][],
  ): VNode => {
    const choose = (value: string): void => {
      breakpoint.set({ ...(key === 'condition' && { name: '' }), [key]: value })
      redraw()
    }
    return (
      <select aria-label={label} value={breakpoint[key]} onChange={(event) => choose(event.currentTarget.value)}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    )
  }
  return (
    <Panel label="Breakpoint">
      <div class="prowl-row">
        <h2>Break when</h2>
        {choice('Break for', 'subject', [
          ['any', 'any agent'],
          ['selected', 'this agent'],
        ])}
        {choice('Break when', 'condition', Object.entries(CONDITIONS))}
        {(names.length > 0 || name !== '') &&
          choice(
            'Break on',
            'name',
            [...new Set(['', ...names, name])].map((each) => [each, each || 'any']),
          )}
      </div>
      <p role="status">{breakpoint.status}</p>
    </Panel>
  )
}
