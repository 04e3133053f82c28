import { concatBytes } from "@noble/hashes/utils.js";
import { type DecodedPng, decode } from "fast-png";
import { Unzlib } from "fflate";
import { damaged, outlineOf, type PngOutline } from "./png-header.ts";

/** Deflate compresses about 1000:1 at most, so one step inflates to 4 MB or less. */
const STEP_BYTES = 4_096;
/** Where each of an interlaced image's seven passes starts, and how far it steps: x, y, across, down. */
const PASSES = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
] as const;
const MOST_CHUNKS = 10_000;

/** Throws `BadImage`. Checks the size first, since fast-png inflates without limit and pads short data. */
export function decodePng(png: Uint8Array): DecodedPng {
  const outline = outlineOf(png);
  try {
    if (outline.pieces.length > MOST_CHUNKS || !unpacksToItsSize(outline)) throw damaged();
    return decode(concatBytes(...outline.pieces), { checkCrc: true });
  } catch {
    throw damaged();
  }
}

function unpacksToItsSize(outline: PngOutline): boolean {
  let left = unpackedBytes(outline);
  const stream = new Unzlib((bytes) => {
    left -= bytes.length;
  });
  for (const chunk of outline.packed)
    for (let at = 0; at < chunk.length && left >= 0; at += STEP_BYTES)
      stream.push(chunk.subarray(at, at + STEP_BYTES));
  if (left >= 0) stream.push(new Uint8Array(), true);
  return left === 0;
}

/** Each row starts with a byte that names its filter. */
function unpackedBytes({ width, height, bitsPerPixel, isInterlaced }: PngOutline): number {
  const passes = isInterlaced ? PASSES : ([[0, 0, 1, 1]] as const);
  return passes.reduce((bytes, [x, y, across, down]) => {
    const [columns, rows] = [Math.ceil((width - x) / across), Math.ceil((height - y) / down)];
    return columns > 0 ? bytes + rows * (1 + Math.ceil((columns * bitsPerPixel) / 8)) : bytes;
  }, 0);
}
