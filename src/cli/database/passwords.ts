/** A URL, or what was meant for one, fit to show. */
export function withoutPassword(url: string): string {
  return url.replace(/(?<=\/\/[^:]*:).*(?=@)/s, "***").replace(/(?<=password=).*/is, "***");
}
