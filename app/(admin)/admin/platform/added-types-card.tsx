'use client'

import { Plus, Shapes } from 'lucide-react'
import { useLocale, useTranslations } from 'next-intl'
import { toast } from 'sonner'
import type { AddedType } from '@/lib/contract/operations/added-types'
import { useApiMutation, useApiQuery } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Confirm } from '@/lib/portal/ui/confirm'
import { EmptyState } from '@/lib/portal/ui/empty-state'
import { richTags } from '@/lib/portal/ui/inline-code'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { useMay } from '@/lib/portal/ui/role'
import { Table } from '@/lib/portal/ui/table'
import { TypeDialog } from './type-dialog'

export function AddedTypesCard() {
  const t = useTranslations('platform.types')
  const query = useApiQuery('GET /platform/event-types', {}, { refetchInterval: 10_000 })
  const mayChange = useMay('platform.manage')
  const add = mayChange && (
    <TypeDialog
      taken={query.data?.data.map(({ type }) => type)}
      trigger={
        <Button size="sm" icon={<Plus />}>
          {t('add')}
        </Button>
      }
    />
  )
  return (
    <Card flush title={t('title')} description={t.rich('description', richTags)} actions={add}>
      <Table
        label={t('title')}
        query={query}
        rows={({ data }) => data}
        rowKey={({ type }) => type}
        empty={<EmptyState icon={<Shapes />} title={t('emptyTitle')} description={t.rich('emptyText', richTags)} />}
        columns={[
          { header: t('type'), cell: (added) => <Name {...added} /> },
          { header: t('changed'), from: 'md', cell: ({ updated_at }) => <LocalTime value={updated_at} /> },
          {
            header: t('actions'),
            hideHeader: true,
            align: 'right',
            cell: (added) => mayChange && <Actions added={added} />,
          },
        ]}
      />
    </Card>
  )
}

function Name({ type, description }: AddedType) {
  const inRussian = useLocale() === 'ru' && description.ru
  return (
    <div translate="no" className="wrap-anywhere">
      <code className="text-code font-semibold">{type}</code>
      <p className="text-muted line-clamp-2">{inRussian || description.en}</p>
    </div>
  )
}

function Actions({ added }: { added: AddedType }) {
  const t = useTranslations('platform.types')
  const { type } = added
  const remove = useApiMutation('DELETE /platform/event-types/{type}', { onSuccess: () => toast.success(t('deleted')) })
  return (
    <div className="flex justify-end gap-2 max-sm:flex-col">
      <TypeDialog added={added} trigger={<Button size="sm">{t('edit')}</Button>} />
      <Confirm
        trigger={<Button size="sm">{t('delete')}</Button>}
        title={t('deleteTitle')}
        description={t.rich('deleteText', { ...richTags, type })}
        action={t('delete')}
        onConfirm={() => remove.mutateAsync({ params: { type } })}
      />
    </div>
  )
}
