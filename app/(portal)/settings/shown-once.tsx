import { useTranslations } from 'next-intl'
import type { ReactNode } from 'react'
import { CopyField } from '@/lib/ui/copy-button'
import { DialogActions } from '@/lib/ui/dialog'
import { Notice } from '@/lib/ui/notice'
import type { Tone } from '@/lib/ui/tone'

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
