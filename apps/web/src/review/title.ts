/** A bare patch has no title, and nor has a review that failed before it read its change. */
export function titleOf({ title }: { title: string }): string {
  return title.trim() || 'Untitled change';
}
