import { CircleCheck, CircleMinus, CircleX, Info, TriangleAlert } from 'lucide-react'

/** A status is never colour alone, so each tone has its icon. */
export const tones = {
  neutral: { colours: 'bg-subtle text-muted', icon: <CircleMinus /> },
  info: { colours: 'bg-accent-soft text-accent', icon: <Info /> },
  success: { colours: 'bg-success-soft text-success', icon: <CircleCheck /> },
  warning: { colours: 'bg-warning-soft text-warning', icon: <TriangleAlert /> },
  danger: { colours: 'bg-danger-soft text-danger', icon: <CircleX /> },
}

export type Tone = keyof typeof tones
