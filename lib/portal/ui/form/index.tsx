'use client'

import clsx from 'clsx'
import { useTranslations } from 'next-intl'
import { type ReactNode, use, useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react'
import { Button } from '../button'
import { CloseDialog, DialogActions } from '../dialog'
import { useBrowserTimeZone } from '../local-time'
import { Notice } from '../notice'
import { ProblemNotice } from '../problem'
import type { FormState } from './use-form'

export { type FormState, useForm } from './use-form'

type Props<Values, Result> = {
  form: FormState<Values, Result>
  /** The submitting button's label: a verb, not "OK". Without one, the form can only be read. */
  action?: string
  variant?: 'primary' | 'secondary' | 'danger'
  fullWidth?: boolean
  disabled?: boolean
  closeLabel?: string
  /** The request's fields whose refusals the children show, so that they are not said twice. */
  explained?: string[]
  /** In place of the usual words for a failure. */
  failure?: ReactNode
  /** Below the button. */
  footer?: ReactNode
  children?: ReactNode
}

/** Every form: its fields, why it failed, and a button that submits once. */
export function Form<Values, Result>(props: Props<Values, Result>) {
  const { form, action, variant = 'primary', fullWidth, disabled, closeLabel, explained, failure } = props
  const t = useTranslations('common')
  const inDialog = use(CloseDialog) !== null
  const scriptsLoaded = useBrowserTimeZone() !== undefined
  const element = useRef<HTMLFormElement>(null)

  // A person or a password manager may have filled a field in before scripts loaded.
  const adoptTyped = useEffectEvent(() => {
    for (const { name, value, defaultValue } of element.current!.querySelectorAll<HTMLInputElement>('input[name]')) {
      if (value !== defaultValue) form.set(name as keyof Values, value as Values[keyof Values])
    }
  })
  useLayoutEffect(() => adoptTyped(), [])

  // On a phone, the refused field may be far above the button.
  useEffect(() => {
    if (form.refusals) element.current!.querySelector<HTMLElement>('[aria-invalid=true]')?.focus()
  }, [form.refusals])

  const button = action && (
    <Button
      type="submit"
      variant={variant}
      busy={form.busy}
      disabled={disabled || !scriptsLoaded}
      className={clsx(fullWidth && 'w-full')}
    >
      {action}
    </Button>
  )
  return (
    <form
      ref={element}
      // Until scripts have loaded, a form of this method sends nothing, where any other would send the password.
      method="dialog"
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault()
        form.send()
      }}
    >
      {props.children}
      {form.overtaken && (
        <Notice role="status" tone="warning">
          {t('overtaken')}
        </Notice>
      )}
      {failure ? (
        <Notice role="alert" tone="danger">
          {failure}
        </Notice>
      ) : (
        <ProblemNotice error={form.error} except={explained} />
      )}
      {inDialog ? <DialogActions closeLabel={closeLabel}>{button}</DialogActions> : button}
      {props.footer}
    </form>
  )
}
