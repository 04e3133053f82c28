import { type Text, text } from "../../lib/text.ts";

/** Enough for a screenshot of 2560 by 1600. Two such images must fit in an isolate's memory while they are decoded. */
const MOST_PIXELS = 4_200_000;

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
/** By colour type. */
const CHANNELS: Partial<Record<number, number>> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
/** The chunks that determine the pixels. Others are dropped: a colour profile could inflate to any size. */
const NEEDED = ["IHDR", "PLTE", "tRNS", "IDAT", "IEND"];

/** Why a value can't be read as an image. `problem` completes a sentence that starts with its name. */
export class BadImage extends Error {
  readonly code: "image_malformed" | "image_too_large";
  readonly problem: Text;

  constructor(code: BadImage["code"], problem: Text) {
    super(code);
    this.code = code;
    this.problem = problem;
  }
}

export const damaged = (): BadImage =>
  new BadImage("image_malformed", text("is a PNG that is cut short or damaged", "是被截断或已损坏的 PNG"));

export interface PngOutline {
  width: number;
  height: number;
  bitsPerPixel: number;
  isInterlaced: boolean;
  /** The signature and the needed chunks, which together are a PNG of the same pixels. */
  pieces: Uint8Array[];
  /** The compressed pixels. */
  packed: Uint8Array[];
}

/** Reads a PNG's size and chunks without inflating it. Throws `BadImage` if it is unusable or too large. */
export function outlineOf(png: Uint8Array): PngOutline {
  if (SIGNATURE.some((byte, at) => png[at] !== byte))
    throw new BadImage("image_malformed", text("is not a PNG", "不是 PNG"));
  const view = new DataView(png.buffer, png.byteOffset, png.length);
  const pieces = [png.subarray(0, SIGNATURE.length)];
  const packed: Uint8Array[] = [];
  for (let at = SIGNATURE.length, type = ""; type !== "IEND"; ) {
    // A chunk is its length, type, data and CRC: 12 bytes besides the data.
    const end = at + 12 <= png.length ? at + 12 + view.getUint32(at) : Infinity;
    type = String.fromCharCode(...png.subarray(at + 4, at + 8));
    if (end > png.length || (type === "IHDR") !== (pieces.length === 1)) throw damaged();
    if (type === "acTL") throw new BadImage("image_malformed", text("is animated", "是动画"));
    if (NEEDED.includes(type)) pieces.push(png.subarray(at, end));
    if (type === "IDAT") packed.push(png.subarray(at + 8, end - 4));
    at = end;
  }
  // IHDR always has 13 bytes of data.
  if (pieces[1]?.length !== 25) throw damaged();
  return { ...sizeIn(view), pieces, packed };
}

function sizeIn(png: DataView): Omit<PngOutline, "pieces" | "packed"> {
  const [width, height, depth] = [png.getUint32(16), png.getUint32(20), png.getUint8(24)];
  const bitsPerPixel = depth * (CHANNELS[png.getUint8(25)] ?? 0);
  const isInterlaced = png.getUint8(28) === 1;
  if (width * height * bitsPerPixel === 0) throw damaged();
  if (width * height * (depth === 16 ? 2 : 1) > MOST_PIXELS) {
    const size = `${width}×${height}`;
    throw new BadImage("image_too_large", text(`has too many pixels (${size})`, `像素过多（${size}）`));
  }
  // The decoder gets these wrong.
  if (isInterlaced && depth < 8)
    throw new BadImage(
      "image_malformed",
      text("is interlaced, with under 8 bits a channel", "是每通道不足 8 位的隔行图像"),
    );
  return { width, height, bitsPerPixel, isInterlaced };
}
