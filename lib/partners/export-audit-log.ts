import type { AuditFilter } from '@/lib/contract/operations/audit'
import { downloadSheet, type AskedFile } from '@/lib/system/sheets/download-sheet'
import { number, SHEET_ROW_MS, text, time } from '@/lib/system/sheets/sheet'
import { currentWork, workAs } from '@/lib/system/work'
import { walkAuditLog, type AuditScope } from './list-audit-log'

const captions = {
  id: { en: 'Entry no.', ru: 'Номер записи' },
  at: { en: 'When', ru: 'Когда' },
  partner_id: { en: 'Partner', ru: 'Партнёр' },
  actor_kind: { en: 'Kind of actor', ru: 'Способ входа' },
  actor_name: { en: 'Who', ru: 'Кто' },
  action: { en: 'Action', ru: 'Действие' },
  target: { en: 'Acted on', ru: 'Объект' },
  fields: { en: 'Details', ru: 'Подробности' },
}

const columns = [
  number('id'),
  time('at'),
  text('partner_id', 24),
  text('actor_kind', 14),
  text('actor_name', 32),
  text('action', 30),
  text('target', 48),
  text('fields', 30),
]

export function exportAuditLog(scope: AuditScope, asked: AuditFilter & AskedFile & { time_zone: string }) {
  const work = { ...currentWork(), rowMs: SHEET_ROW_MS }
  async function* rows() {
    const parts = walkAuditLog(scope, asked)
    for (;;) {
      const { done, value } = await workAs(work, () => parts.next())
      if (done) return
      for (const { at, actor, fields, ...entry } of value) {
        yield { ...entry, at: new Date(at), actor_kind: actor.kind, actor_name: actor.name, fields: fields.join(', ') }
      }
    }
  }
  const sheet = { name: 'audit-log', zone: asked.time_zone, captions, totals: [], columns, rows: rows() }
  return downloadSheet('audit-log', sheet, asked)
}
