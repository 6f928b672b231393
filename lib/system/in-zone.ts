import { Temporal } from 'temporal-polyfill'

export const inZone = (moment: number, zone: string) =>
  Temporal.Instant.fromEpochMilliseconds(moment).toZonedDateTimeISO(zone)
