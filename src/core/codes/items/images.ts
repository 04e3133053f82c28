import { text } from "../../lib/text.ts";
import type { ItemEntry } from "../entry.ts";

/** PNGs of one pixel. */
export const BLACK_DOT = {
  $base64: "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==",
};
const WHITE_DOT = {
  $base64: "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg==",
};
/** A tiny PNG whose header claims 9999 × 9999 pixels. */
const OVERSIZED_HEADER = {
  $base64: "iVBORw0KGgoAAAANSUhEUgAAJw8AACcPCAAAAAC7AFfQAAAACElEQVR4nAMAAAAAAUgGidIAAAAASUVORK5CYII=",
};
const IS_ONE_WIDE = { type: "image_size", path: "shot", width: 1 };

export const imageItems = {
  image_differs: {
    meaning: text(
      "More of the image's pixels differ from the reference than is allowed.",
      "图像与参考图不同的像素超过了允许的比例。",
    ),
    fix: text(
      "Compare the two images in the region that is named, mend it, and take the image again.",
      "请对比两张图中指出的区域，修改后重新生成图像。",
    ),
    example: {
      criterion: { type: "image_matches", path: "shot", reference: "design" },
      evidence: { shot: WHITE_DOT, design: BLACK_DOT },
    },
  },
  image_size_mismatch: {
    meaning: text("The image has another width or height.", "图像的宽度或高度不符。"),
    fix: text(
      "Make the image at the size that is expected. A screenshot of a high-density screen is twice as large.",
      "请按预期的尺寸生成图像。高分屏的截图会大一倍。",
    ),
    example: { criterion: { ...IS_ONE_WIDE, width: 64 }, evidence: { shot: BLACK_DOT } },
  },
  image_malformed: {
    meaning: text("The value is not one whole, still PNG.", "该值不是一张完整的静态 PNG。"),
    fix: text(
      'Save the image as a PNG with 8 bits a channel, and send all of its bytes as {"$base64": "..."}.',
      '请把图像保存为每通道 8 位的 PNG，并以 {"$base64": "..."} 的形式发送它的全部字节。',
    ),
    example: { criterion: IS_ONE_WIDE, evidence: { shot: { $base64: BLACK_DOT.$base64.slice(0, 60) } } },
  },
  image_too_large: {
    meaning: text(
      "The image has over 4.2 million pixels, or half that at 16 bits a channel.",
      "图像超过 420 万像素（每通道 16 位时为其一半）。",
    ),
    fix: text(
      "Send a part of it, or make it at a smaller size, such as 2560×1600.",
      "请只发送其中一部分，或以较小的尺寸（如 2560×1600）生成。",
    ),
    example: { criterion: IS_ONE_WIDE, evidence: { shot: OVERSIZED_HEADER } },
  },
} satisfies Record<string, ItemEntry>;
