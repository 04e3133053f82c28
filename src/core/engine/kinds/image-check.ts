// Shared by the image kinds: takes an image from the evidence or a screenshot, and decodes it.
import type { DecodedPng } from "fast-png";
import * as z from "zod";
import { numeric } from "../../lib/fields.ts";
import type { Json } from "../../lib/json.ts";
import { inEachLang, type Text, text } from "../../lib/text.ts";
import type { Evidence } from "../evidence/evidence.ts";
import { type CouldNotRun, couldNotRun, type Finding } from "../finding.ts";
import { bytesIn } from "../images/encoded.ts";
import { decodePng } from "../images/png.ts";
import { BadImage, outlineOf } from "../images/png-header.ts";
import { DEFAULT_VIEWPORT, type Viewport } from "../observe/network.ts";
import { isSuccess, type UrlRequest } from "../observe/observation.ts";
import { type Findings, type Flaw, pathField, type Scope } from "./kind.ts";
import { eachMatch, wrongType } from "./matches.ts";
import { claimedUrl, judgeAnswer, urlField } from "./url-check.ts";
import { errorStatus } from "./url-obstacles.ts";

const PIXEL_COST = 20;
const A_PNG = text('a PNG, as {"$base64": "..."}', ' PNG（形如 {"$base64": "..."}）');

export function imageFields(): {
  path: z.ZodOptional<z.ZodString>;
  url: z.ZodOptional<z.ZodString>;
  viewport: z.ZodOptional<z.ZodType<Viewport>>;
} {
  const side = (most: number): z.ZodType<number> => numeric(z.int().min(1).max(most));
  return {
    path: pathField.optional(),
    url: urlField.optional(),
    viewport: z.strictObject({ width: side(2560), height: side(1600) }).optional(),
  };
}

interface ImageCheck {
  path?: string;
  url?: string;
  viewport?: Viewport;
}

export function sourceFlaw({ path, url, viewport }: ImageCheck): Flaw | undefined {
  if ((path === undefined) === (url === undefined))
    return {
      field: "path",
      problem: text('or "url" must be given, and not both.', '与 "url" 必须且只能给出一个。'),
    };
  if (viewport && !url) return { field: "viewport", problem: text('needs a "url".', '需要同时给出 "url"。') };
  return undefined;
}

export function screenshotRequest(check: ImageCheck): UrlRequest {
  return { check, url: check.url as string, render: true, screenshot: check.viewport ?? DEFAULT_VIEWPORT };
}

/** Judges the image at the check's path, or the screenshot of its URL. */
export function judgeImage(
  check: ImageCheck,
  scope: Scope,
  judge: (image: DecodedPng, name: Text) => Finding,
): Findings {
  const withImage = (value: Json, name: Text): Finding => {
    const image = openImage(value, name, scope.evidence);
    return "outcome" in image ? image : judge(image, name);
  };
  const { path = "", url } = check;
  if (url === undefined)
    return eachMatch({ check, field: "path", path }, scope.evidence, (value) =>
      withImage(value, text(path, path)),
    );
  return judgeAnswer(check as ImageCheck & { url: string }, scope, ({ status, screenshot }, shown) => {
    if (!isSuccess(status)) return errorStatus(status, shown);
    return screenshot === undefined ? noScreenshot(shown) : withImage(screenshot, shown);
  });
}

export function openImage(value: Json, name: Text, { budget }: Evidence): DecodedPng | CouldNotRun {
  const png = bytesIn(value);
  if (!png) return wrongType(name.en, value, A_PNG);
  try {
    budget.spend(png.length * PIXEL_COST);
    const { width, height } = outlineOf(png);
    budget.spend(width * height * PIXEL_COST);
    return decodePng(png);
  } catch (error) {
    if (!(error instanceof BadImage)) throw error;
    return couldNotRun({
      code: error.code,
      missing: inEachLang((lang) => `${name[lang]} ${error.problem[lang]}`),
    });
  }
}

export function claimedImage(check: ImageCheck, scope: Scope, finding: Finding): Text {
  const { path = "", url, viewport: { width, height } = DEFAULT_VIEWPORT } = check;
  if (url === undefined) return text(path, path);
  const page = claimedUrl({ url }, scope, finding);
  return text(`a ${width}×${height} screenshot of ${page.en}`, `${page.zh} 的 ${width}×${height} 截图`);
}

function noScreenshot(url: Text): CouldNotRun {
  return couldNotRun({
    code: "not_rendered",
    missing: text(
      `No screenshot of ${url.en} was taken: no browser rendered it, or it did not stop changing`,
      `未能截取 ${url.zh} 的画面：页面未经浏览器渲染，或一直在变化`,
    ),
  });
}
