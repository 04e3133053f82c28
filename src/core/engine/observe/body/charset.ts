import sniffEncoding from "html-encoding-sniffer";
import { MIMEType } from "whatwg-mimetype";

/** How far into a page a browser looks for a declared charset. */
export const SNIFFED_BYTES = 1024;

/** A body with no Content-Type counts as HTML, since a browser would sniff it as such. */
export function isHtml(headers: Headers): boolean {
  const type = typeOf(headers);
  return !type || type.isHTML() || type.essence === "application/xhtml+xml";
}

/**
 * The decoder that a browser would pick: by the BOM, else the header, else the document's own declaration.
 * Where nothing is declared it is UTF-8. Undefined for a charset that the runtime lacks.
 */
export function decoderFor(headers: Headers, start: Uint8Array): TextDecoder | undefined {
  const type = typeOf(headers);
  const options = {
    transportLayerEncodingLabel: type?.parameters.get("charset") ?? xmlEncoding(start),
    xml: !isHtml(headers),
    defaultEncoding: "UTF-8",
  };
  const encoding = sniffEncoding(start, options);
  try {
    // The Encoding Standard decodes GBK as its superset, but Node does not.
    return new TextDecoder(encoding === "GBK" ? "gb18030" : encoding);
  } catch {
    return undefined;
  }
}

/** Takes an array, since a body can have too many chunks to spread into `concatBytes`. */
export function concatenate(chunks: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/** Repeated headers arrive joined by commas. As in a browser, the last wins, but may inherit a charset. */
function typeOf(headers: Headers): MIMEType | undefined {
  const values = headers.get("content-type")?.match(/(?:[^",]|"[^"]*"?)+/g) ?? [];
  const types = values.flatMap((value) => MIMEType.parse(value) ?? []);
  const last = types.at(-1);
  return types.findLast((type) => type.essence === last?.essence && type.parameters.has("charset")) ?? last;
}

/** A declaration that can be read as ASCII is not in UTF-16, whatever it says. */
function xmlEncoding(start: Uint8Array): string | undefined {
  const opening = String.fromCharCode(...start.subarray(0, 100));
  return /^<\?xml [^>]*encoding=["'](?!utf-16)([\w-]+)/i.exec(opening)?.[1];
}
