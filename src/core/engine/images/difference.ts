import type { DecodedPng } from "fast-png";

const FULL = 0xffff;

export interface Difference {
  /** How many pixels differ. */
  pixels: number;
  /** The smallest box that holds them all, with both edges inside it. */
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Compares two images of one size exactly. Two pixels that are both fully transparent are the same. */
export function differenceOf(one: DecodedPng, other: DecodedPng): Difference {
  const found = { pixels: 0, left: one.width, top: one.height, right: 0, bottom: 0 };
  const [a, b] = [new Uint16Array(4), new Uint16Array(4)];
  for (let y = 0; y < one.height; y++) {
    for (let x = 0; x < one.width; x++) {
      readPixel(one, x, y, a);
      readPixel(other, x, y, b);
      if (a[3] === b[3] && (a[3] === 0 || (a[0] === b[0] && a[1] === b[1] && a[2] === b[2]))) continue;
      found.pixels++;
      found.left = Math.min(found.left, x);
      found.right = Math.max(found.right, x);
      found.top = Math.min(found.top, y);
      found.bottom = y;
    }
  }
  return found;
}

/** Reads a pixel into `rgba` at 16 bits per channel, whatever the file's colour type and depth. */
function readPixel(image: DecodedPng, x: number, y: number, rgba: Uint16Array): void {
  const { channels, depth, palette, transparency } = image;
  // An image of several channels may carry a palette too, as a mere suggestion.
  if (palette && channels === 1) {
    const colour = palette[sample(image, x, y, 0)];
    for (let channel = 0; channel < 4; channel++) rgba[channel] = (colour?.[channel] ?? 0xff) * 0x101;
    return;
  }
  const scale = FULL / (2 ** depth - 1);
  let isKeyedOut = transparency !== undefined;
  for (let channel = 0; channel < 3; channel++) {
    const stored = channels < 3 ? 0 : channel;
    const value = sample(image, x, y, stored);
    isKeyedOut &&= transparency?.[stored] === value;
    rgba[channel] = value * scale;
  }
  rgba[3] = channels % 2 === 0 ? sample(image, x, y, channels - 1) * scale : isKeyedOut ? 0 : FULL;
}

function sample({ data, width, channels, depth }: DecodedPng, x: number, y: number, channel: number): number {
  if (depth >= 8) return data[(y * width + x) * channels + channel] as number;
  const bit = x * depth;
  const byte = data[y * Math.ceil((width * depth) / 8) + (bit >> 3)] as number;
  return (byte >> (8 - depth - (bit & 7))) & (2 ** depth - 1);
}
