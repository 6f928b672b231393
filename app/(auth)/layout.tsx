export { CenteredPage as default } from '@/lib/portal/ui/centered-page'
