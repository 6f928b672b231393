import { changeDelivery } from './change-delivery'

export const resendDelivery = (partnerId: string, id: number) =>
  changeDelivery(
    partnerId,
    id,
    (tx) => tx.$executeRaw`
      UPDATE deliveries SET status = 'pending', schedule_step = 0, next_attempt_at = statement_timestamp()
      WHERE id = ${id}`,
  )
