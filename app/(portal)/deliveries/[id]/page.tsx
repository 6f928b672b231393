import { notFound } from 'next/navigation'
import { requirePortalPage } from '@/app/(auth)/viewer'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { DeliveryView } from './delivery-view'

export const generateMetadata = pageTitle('deliveries.delivery')

export default async function DeliveryPage({ params }: { params: Promise<{ id: string }> }) {
  await requirePortalPage('webhooks.read')
  const id = Number((await params).id)
  if (!Number.isSafeInteger(id) || id < 0) notFound()
  return <DeliveryView id={id} />
}
