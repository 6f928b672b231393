import type { Fault } from '@/lib/contract/problem'

/** One partner, as a file gives it. Nothing in it has been validated. */
export interface FilePartner {
  partner: unknown
  /** Where the file holds this field of the partner's, such as "line 7". */
  placeOf(field: string): string
  /** What kept the reader from taking the partner whole. */
  problems: Fault[]
}

export interface ImportFile {
  partners: FilePartner[]
  ignoredColumns?: string[]
  lastEventId?: number
  dryRun?: boolean
}
