/** What the check of every endpoint says of one, with those that need the operator first. */
export const checkVerdicts = ['refuses', 'unclear', 'accepts_anything', 'accepts', 'waiting'] as const

export type CheckVerdict = (typeof checkVerdicts)[number]
