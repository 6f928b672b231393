import type { platform as english } from '../en/platform'

export const platform: typeof english = {
  audit: {
    platform_key: { created: 'Ключ платформы создан', revoked: 'Ключ платформы отозван' },
    event_type: { added: 'Тип событий добавлен', changed: 'Тип событий изменён', deleted: 'Тип событий удалён' },
  },
}
