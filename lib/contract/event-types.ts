/** The six that deployed receivers know. */
export const eventTypes = [
  'lesson.started',
  'lesson.ended',
  'participant.joined',
  'balance.low',
  'balance.exhausted',
  'webhook.test',
] as const

export type EventType = (typeof eventTypes)[number]

/** Names the platform as a receiver, wherever a partner's id would stand. No partner's id can have an `@`. */
export const PLATFORM_ID = '@platform'

/** What the platform hears about its partners. No school gets them. */
export const platformEventTypes = [
  'partner.balance_low',
  'partner.balance_exhausted',
  'partner.balance_restored',
  'partner.endpoint_failing',
  'partner.endpoint_recovered',
] as const

export type PlatformEventType = (typeof platformEventTypes)[number]

/** Every type that this service defines itself. The platform may add others. */
export const builtInTypes = [...eventTypes, 'balance.changed', ...platformEventTypes] as const

export type BuiltInType = (typeof builtInTypes)[number]

export const isBuiltIn = (type: unknown): type is BuiltInType => builtInTypes.includes(type as BuiltInType)

/** In a filter: every type, added ones too. */
export const EVERY_TYPE = '*'

/** An added type goes only to those who ask for it, since deployed receivers may fail on a type that they do not know. */
export const isAdded = (type: string) => type === 'balance.changed' || !isBuiltIn(type)

/** What a receiver gets with no filter. */
export const defaultTypesOf = (partnerId: string): readonly BuiltInType[] =>
  partnerId === PLATFORM_ID ? [...platformEventTypes, 'webhook.test'] : eventTypes

/** The built-in types that a receiver can get. */
export const builtInTypesOf = (partnerId: string): readonly BuiltInType[] =>
  partnerId === PLATFORM_ID ? defaultTypesOf(partnerId) : [...eventTypes, 'balance.changed']

export const lessonModes = ['full', 'board'] as const
