import { html } from "hono/html";

export const BADGE_COLOURS = {
  brightgreen: "#2e7d32",
  red: "#c62828",
  yellow: "#8a6d00",
  lightgrey: "#6b6b6b",
} as const;

/** The fields of a shields.io endpoint badge. */
export interface Badge {
  label: string;
  message: string;
  color: keyof typeof BADGE_COLOURS;
}

const PADDING = 7;

export function badgeSvg({ label, message, color }: Badge): string {
  const [left, right] = [widthOf(label) + 2 * PADDING, widthOf(message) + 2 * PADDING];
  return String(html`<svg xmlns="http://www.w3.org/2000/svg" width="${left + right}" height="20" role="img" aria-label="${label}: ${message}">
<title>${label}: ${message}</title>
<clipPath id="round"><rect width="${left + right}" height="20" rx="3"/></clipPath>
<g clip-path="url(#round)"><rect width="${left}" height="20" fill="#3a3f47"/><rect x="${left}" width="${right}" height="20" fill="${BADGE_COLOURS[color]}"/></g>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
<text x="${PADDING}" y="14" textLength="${widthOf(label)}">${label}</text>
<text x="${left + PADDING}" y="14" textLength="${widthOf(message)}">${message}</text>
</g>
</svg>`);
}

/** Estimates the width in pixels (CJK is wider). `textLength` then fits the text to it in any font. */
function widthOf(words: string): number {
  return Math.round([...words].reduce((width, character) => width + (character > "\u2E7F" ? 11 : 6.4), 0));
}
