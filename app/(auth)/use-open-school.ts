import { toast } from 'sonner'
import { useApiMutation } from '@/lib/portal/ui/api'
import { useProblemText } from '@/lib/portal/ui/problem'

/** A full load, so that nothing of the last school stays on the page. */
export const loadPortal = () => location.assign(new URL('/', location.href))

/** Returns a function that moves this tab to one of its reader's schools. */
export function useOpenSchool() {
  const problemText = useProblemText()
  const { mutateAsync } = useApiMutation('PUT /account/partner')
  return (partner_id: string) =>
    mutateAsync({ body: { partner_id } }).then(loadPortal, (error: Error) => toast.error(problemText(error)))
}
