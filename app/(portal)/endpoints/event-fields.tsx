'use client'

import { useTranslations } from 'next-intl'
import type { Endpoint } from '@/lib/contract/endpoints'
import { Choice, FieldError } from '@/lib/portal/ui/field'
import type { FormState } from '@/lib/portal/ui/form'
import { ProblemNotice } from '@/lib/portal/ui/problem'
import { useEventTypes } from '../events/use-event-types'
import { type EndpointValues, valuesOf } from './endpoint-values'

export function EventFields({ form, endpoint }: { form: FormState<EndpointValues>; endpoint?: Endpoint }) {
  const t = useTranslations('endpoints')
  const words = useTranslations('platform.filter')
  const stored = valuesOf(endpoint)
  const { receives, eventTypes } = form.values
  const { catalog, types } = useEventTypes(stored.eventTypes)
  const entries = catalog.data?.data
  const offersEvery = stored.receives === 'every' || (entries?.some(({ added }) => added) ?? true)
  function noteOn(type: string) {
    const entry = entries?.find((each) => each.type === type)
    if (entries && !entry) return words('deleted')
    return entry?.added && words('added')
  }
  // A test passes any filter, so it is listed only where the API has put it.
  const offered = types.filter((type) => type !== 'webhook.test' || stored.eventTypes.includes(type))
  const option = (value: typeof receives) =>
    ({
      type: 'radio',
      name: 'receives',
      value,
      checked: receives === value,
      onChange: () => form.set('receives', value),
    }) as const
  const choose = (type: string, chosen: boolean) =>
    form.set('eventTypes', chosen ? [...eventTypes, type] : eventTypes.filter((other) => other !== type))

  return (
    <fieldset className="space-y-1">
      <legend className="mb-1.5 font-medium">{t('events')}</legend>
      <Choice label={words('standard')} {...option('standard')} />
      {offersEvery && <Choice label={words('every')} hint={words('everyHint')} {...option('every')} />}
      <Choice label={t('form.chosenEvents')} {...option('chosen')} />
      <div hidden={receives !== 'chosen'} className="space-y-1 pb-1 pl-6.5">
        <div className="grid sm:grid-cols-2">
          {offered.map((type) => (
            <Choice
              key={type}
              label={<code className="text-code wrap-anywhere">{type}</code>}
              hint={noteOn(type)}
              checked={eventTypes.includes(type)}
              onChange={({ target }) => choose(type, target.checked)}
            />
          ))}
        </div>
        <ProblemNotice error={catalog.error} />
        <FieldError>{form.faultIn('eventTypes')}</FieldError>
      </div>
      {!endpoint && <Choice label={t('sandbox')} hint={t('form.sandboxHint')} {...option('samples')} />}
    </fieldset>
  )
}
