import type { docs as en } from '../en/docs'

export const docs: typeof en = {
  title: 'Руководство для партнёров',
  contents: 'Содержание',
  openPortal: 'В кабинет',
}
