import { useMutation } from '@tanstack/react-query'
import { type ReactNode, use, useRef, useState } from 'react'
import { type ApiError, useFreshData } from '../api'
import { CloseDialog } from '../dialog'
import { useFieldError } from '../problem'
import { changesIn, type Edits, isOvertaken, typedSince, withEdit } from './edits'

type Options<Values, Result> = {
  /** The stored values, or blanks. An untouched field follows them as they change. */
  values: Values
  /** What is wrong, by field. Nothing is sent while anything is. */
  check?: (values: Values) => { [Name in keyof Values]?: ReactNode }
  /** `changes` has only the fields that the reader changed. */
  submit: (values: Values, changes: Partial<Values>) => Promise<Result>
  /**
   * After a success:
   * - `finish` closes its dialog, or shows the stored values again;
   * - `stay` keeps what was typed, to show a result or to send again;
   * - `leave` stays busy while another page opens.
   */
  after?: 'finish' | 'stay' | 'leave'
}

type TextName<Values> = { [Name in keyof Values]: Values[Name] extends string ? Name : never }[keyof Values] & string

export type FormState<Values, Result = unknown> = ReturnType<typeof useForm<Values, Result>>

/** The state of a `Form`. In a dialog, call it inside the `Dialog`, so that it starts afresh each time. */
export function useForm<Values, Result>({ values: stored, check, submit, after = 'finish' }: Options<Values, Result>) {
  const closeDialog = use(CloseDialog)
  const freshData = useFreshData()
  const fieldError = useFieldError()
  const [edits, setEdits] = useState<Edits<Values>>({})
  const [refusals, setRefusals] = useState(0)
  const [settling, setSettling] = useState(false)
  // A second click comes before the render that would show the button as busy.
  const sending = useRef(false)

  const changes = changesIn(edits)
  const values = { ...stored, ...changes }
  const faults = check?.(values)
  const call = useMutation<Result, ApiError, Values>({ mutationFn: (sent) => submit(sent, changes) })
  const busy = call.isPending || (call.isSuccess && after === 'leave')

  async function finish() {
    if (closeDialog) return closeDialog()
    // Until the saved values are back, the fields would show the old ones.
    setSettling(true)
    await freshData()
    setEdits((now) => typedSince(now, edits))
    setRefusals(0)
    setSettling(false)
  }

  function send() {
    if (sending.current || busy) return
    const refuse = () => setRefusals((count) => count + 1)
    if (Object.values(faults ?? {}).some(Boolean)) {
      call.reset()
      return refuse()
    }
    sending.current = true
    call.mutate(values, {
      onSuccess: () => after === 'finish' && finish(),
      onError: refuse,
      onSettled: () => (sending.current = false),
    })
  }

  const set = <Name extends keyof Values>(name: Name, value: Values[Name]) =>
    setEdits((now) => withEdit(now, stored, name, value))

  return {
    values,
    changes,
    set,
    send,
    busy,
    refusals,
    overtaken: !busy && !settling && isOvertaken(edits, stored),
    /** The values of the last call, and what came of it. */
    sent: call.variables,
    result: call.data,
    error: call.error,
    /** The props of a text field or a list. */
    bind: (name: TextName<Values>) => ({
      name,
      value: values[name] as string,
      onChange: ({ target }: { target: { value: string } }) => set(name, target.value as Values[typeof name]),
    }),
    /** What `check`, or else the API, has against a field: for a `Field`'s `error`. */
    faultIn: (name: keyof Values & string): ReactNode =>
      (refusals > 0 && !busy && faults?.[name]) || fieldError(call.error, name),
  }
}
