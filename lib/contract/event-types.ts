export const eventTypes = [
  'lesson.started',
  'lesson.ended',
  'participant.joined',
  'balance.low',
  'balance.exhausted',
  'webhook.test',
] as const

export type EventType = (typeof eventTypes)[number]

export const lessonModes = ['full', 'board'] as const
