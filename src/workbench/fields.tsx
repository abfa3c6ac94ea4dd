import { type ComponentChildren, Fragment, h, type VNode } from '../inspector/preact.js'
import { NumberField } from '../inspector/widgets.js'
import type { Props } from './play-panel.js'

interface FieldProps extends Props {
  readonly name: string
  readonly label: string
  readonly value: string | number | boolean
  /** With these it is a list, of values or of values with their labels. */
  readonly choices?: readonly (string | readonly [value: string, label: string])[]
  readonly limits?: { min?: number; max?: number; step?: number | 'any' }
  readonly disabled?: boolean
  readonly apply: (text: string) => void
  /** A part of the page has an id, and a scenario's parameter has a name. */
  readonly isParameter?: boolean
  readonly children?: ComponentChildren
}

function Control({ workbench, name, label, value, choices, limits, disabled, apply, isParameter }: FieldProps): VNode {
  const shared = {
    ...(isParameter ? { name } : workbench.page.named(name)),
    disabled,
    'aria-label': label,
    'aria-invalid': workbench.refusal?.field === label || undefined,
  }
  const change = (text: string): void => workbench.changeField(label, () => apply(text))
  if (typeof value === 'boolean')
    return (
      <input
        {...shared}
        type="checkbox"
        checked={value}
        onChange={(event) => change(String(event.currentTarget.checked))}
      />
    )
  if (!choices) return <NumberField {...shared} {...limits} value={value} onValue={change} />
  const options = choices.map((choice) => (typeof choice === 'string' ? [choice, choice] : choice))
  return (
    <select {...shared} value={value} onChange={(event) => change(event.currentTarget.value)}>
      {options.map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ))}
    </select>
  )
}

/** If a new value is refused, the reason goes beside the field, and the field goes back to the value that is in use. */
export function Field(props: FieldProps): VNode {
  const { refusal } = props.workbench
  return (
    <>
      <div class="field">
        <span aria-hidden="true">{props.label}</span>
        <Control {...props} />
      </div>
      {refusal?.field === props.label && (
        <small class="refusal" role="alert">
          {refusal.text}
        </small>
      )}
      {props.children}
    </>
  )
}
