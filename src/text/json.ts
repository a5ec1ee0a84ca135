// Agents change their payloads between releases, so a field of the wrong type reads as absent
// rather than spoiling the rest of the payload.

export type Fields = Record<string, unknown>;

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function asFields(value: unknown): Fields {
  return isFields(value) ? value : {};
}

export function asList(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isFields) : [];
}

export function asText(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function asNumber(value: unknown): number | undefined {
  return typeof value === 'number' && Number.isFinite(value) ? value : undefined;
}

/** Milliseconds since 1970. A number outside the years 2001 to 2286 is in some other unit. */
export function asTime(value: unknown): number | undefined {
  return typeof value === 'number' && value >= 1e12 && value < 1e13 ? value : undefined;
}

/** Message content is either a string or a list of parts, of which some have text. */
export function textParts(content: unknown): string[] {
  if (typeof content === 'string') return [content];
  return asList(content).flatMap((part) => asText(part.text) ?? []);
}
