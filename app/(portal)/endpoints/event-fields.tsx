'use client'

import { useTranslations } from 'next-intl'
import { useFormContext, useFormState, useWatch } from 'react-hook-form'
import { Choice, FieldError } from '@/lib/portal/ui/field'
import { ProblemNotice } from '@/lib/portal/ui/problem'
import { useEventTypes } from '../events/use-event-types'
import type { EndpointValues } from './endpoint-values'

export function EventFields({ offerSandbox }: { offerSandbox: boolean }) {
  const t = useTranslations('endpoints')
  const words = useTranslations('platform.filter')
  const { register, control } = useFormContext<EndpointValues>()
  const { errors, defaultValues } = useFormState({ control })
  const receives = useWatch({ control, name: 'receives' })
  const { catalog, types } = useEventTypes(defaultValues?.eventTypes)
  const entries = catalog.data?.data
  const offersEvery = defaultValues?.receives === 'every' || (entries?.some(({ added }) => added) ?? true)
  function noteOn(type: string) {
    const entry = entries?.find((each) => each.type === type)
    if (entries && !entry) return words('deleted')
    return entry?.added && words('added')
  }
  // A test passes any filter, so it is listed only where the API has put it.
  const offered = types.filter((type) => type !== 'webhook.test' || defaultValues?.eventTypes?.includes(type))
  const typeField = register('eventTypes', {
    validate: (chosen, values) => values.receives !== 'chosen' || chosen.length > 0 || t('form.chooseOne'),
  })

  return (
    <fieldset className="space-y-1">
      <legend className="mb-1.5 font-medium">{t('events')}</legend>
      <Choice type="radio" value="standard" label={words('standard')} {...register('receives')} />
      {offersEvery && (
        <Choice type="radio" value="every" label={words('every')} hint={words('everyHint')} {...register('receives')} />
      )}
      <Choice type="radio" value="chosen" label={t('form.chosenEvents')} {...register('receives')} />
      <div hidden={receives !== 'chosen'} className="space-y-1 pb-1 pl-6.5">
        <div className="grid sm:grid-cols-2">
          {offered.map((type) => (
            <Choice
              key={type}
              value={type}
              label={<code className="text-code wrap-anywhere">{type}</code>}
              hint={noteOn(type)}
              {...typeField}
            />
          ))}
        </div>
        <ProblemNotice error={catalog.error} />
        <FieldError>{errors.eventTypes?.message}</FieldError>
      </div>
      {offerSandbox && (
        <Choice
          type="radio"
          value="samples"
          label={t('sandbox')}
          hint={t('form.sandboxHint')}
          {...register('receives')}
        />
      )}
    </fieldset>
  )
}
