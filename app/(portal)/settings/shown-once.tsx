import { useTranslations } from 'next-intl'
import type { ReactNode } from 'react'
import { CopyField } from '@/lib/portal/ui/copy-button'
import { DialogActions } from '@/lib/portal/ui/dialog'
import { Notice } from '@/lib/portal/ui/notice'
import type { Tone } from '@/lib/portal/ui/tone'

type Props = { text: string; name: string; note: ReactNode; tone?: Tone }

/** The end of a dialog that has made a key or a link. */
export function ShownOnce({ text, name, note, tone = 'warning' }: Props) {
  const t = useTranslations('common')
  return (
    <div className="space-y-4">
      <Notice role="status" tone={tone}>
        {note}
      </Notice>
      <CopyField text={text} name={name} />
      <DialogActions closeLabel={t('done')} />
    </div>
  )
}
