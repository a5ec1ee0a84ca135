export const DAYS_FROM_HOURS = 48;

export function formatAge(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  if (seconds < 60) return `${seconds}s`;
  const hours = Math.floor(seconds / 3600);
  if (hours < 1) return `${Math.floor(seconds / 60)}m`;
  return hours < DAYS_FROM_HOURS ? `${hours}h` : `${Math.floor(hours / 24)}d`;
}

export function formatTokens(tokens: number): string {
  if (tokens < 1000) return `${tokens}`;
  return tokens < 1e6 ? `${Math.round(tokens / 1000)}k` : `${(tokens / 1e6).toFixed(1)}M`;
}

/** Local time, as HH:MM:SS. */
export function formatClock(time: number): string {
  return new Date(time).toTimeString().slice(0, 8);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
