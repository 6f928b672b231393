'use client'

import { Download } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { Button } from '@/lib/portal/ui/button'
import { CopyButton } from '@/lib/portal/ui/copy-button'
import { DialogActions } from '@/lib/portal/ui/dialog'
import { Notice } from '@/lib/portal/ui/notice'

export function RecoveryCodes({ codes }: { codes: string[] }) {
  const t = useTranslations('security.recovery')
  const common = useTranslations('common')
  const text = `${codes.join('\n')}\n`
  const file = { download: 'whiteboard-recovery-codes.txt', href: `data:text/plain,${encodeURIComponent(text)}` }
  return (
    <div className="space-y-4">
      <Notice role="status" tone="warning" title={t('save')}>
        {t('shownOnce')}
      </Notice>
      <ul
        aria-label={t('title')}
        translate="no"
        className="bg-subtle text-code rounded-lg border p-3 text-center font-mono leading-6"
      >
        {codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
      <DialogActions closeLabel={common('done')}>
        <CopyButton text={text} label={common('copy')} />
        <Button
          variant="primary"
          icon={<Download />}
          onClick={() => Object.assign(document.createElement('a'), file).click()}
        >
          {t('download')}
        </Button>
      </DialogActions>
    </div>
  )
}
