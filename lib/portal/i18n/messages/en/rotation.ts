export const rotation = {
  until: 'The previous secret works until <until></until>. Put the new one on your server before then.',
  stillOld: 'Your server still uses the old secret',
  badge: 'Old secret',
  banner: 'From <until></until>, <url></url> will refuse every event, unless you give it the new secret.',
  bannerAction: 'Finish the rotation',
  lengthen: {
    open: 'Lengthen',
    title: 'Keep the old secret longer',
    label: 'Keep it working, from now',
    periods: { '1h': 'For an hour', '24h': 'For a day', '7d': 'For a week', '30d': 'For 30 days' },
    confirm: 'Lengthen the overlap',
    done: 'The old secret will work longer',
  },
  end: {
    open: 'End now',
    title: 'Stop signing with the old secret?',
    text: 'Only the new secret will work, and the old one cannot be brought back. Make sure that your server has the new one.',
    stillNeeded:
      'Your server took the last event only with the old secret. It will refuse events until it has the new one, and we will retry them.',
    confirm: 'End the overlap',
    done: 'Only the new secret works now',
  },
}
