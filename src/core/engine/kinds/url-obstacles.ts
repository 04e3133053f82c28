import { type Text, text } from "../../lib/text.ts";
import { type CouldNotRun, couldNotRun } from "../finding.ts";
import { FETCH_LIMITS } from "../observe/limits.ts";
import type { BodyFailure, BodyNeed, Failure, Prohibition } from "../observe/observation.ts";
import { notAnswered } from "./github-obstacles.ts";

const PROHIBITIONS: Record<Prohibition, { what: Text; next?: Text }> = {
  scheme: {
    what: text("is not http or https", "不是 http 或 https"),
    next: text(
      "Use a URL that starts with http:// or https://.",
      "请使用以 http:// 或 https:// 开头的网址。",
    ),
  },
  credentials: {
    what: text("holds a user name or password", "含有用户名或密码"),
    next: text(
      "Use a URL that needs no credentials, or fetch it yourself and send the result as evidence.",
      "请使用无需凭据的网址，或自行获取后把结果作为证据提交。",
    ),
  },
  address: { what: text("is a local, private or reserved address", "是本机、内网或保留地址") },
  ip_host: {
    what: text("is an IP address, which this service can't fetch", "是 IP 地址，本服务无法请求"),
    next: text("Use the server's host name.", "请改用服务器的域名。"),
  },
};

const { textCharacters, digestBytes, jsonBytes, callJsonBytes, replyBytes } = FETCH_LIMITS;
const mib = (bytes: number): string => `${bytes / 2 ** 20} MiB`;

const BODY_LIMITS: Record<BodyNeed["kind"], Text> = {
  text: text(`${textCharacters} characters`, `${textCharacters} 个字符`),
  digest: text(mib(digestBytes), mib(digestBytes)),
  reply: text(mib(replyBytes), mib(replyBytes)),
  json: text(
    `JSON of ${mib(jsonBytes)}, 100 levels and 500000 values, and ${mib(callJsonBytes)} a call`,
    `JSON 最多 ${mib(jsonBytes)}、100 层、500000 个值，每次调用共 ${mib(callJsonBytes)}`,
  ),
};

/**
 * "I could not fetch it" is a fixed marker: it is never translated, and comes first so that it survives
 * truncation.
 */
export function notFetched(failure: Failure, url: Text): CouldNotRun {
  switch (failure.failure) {
    case "unreachable":
      return couldNotRun({
        code: "unreachable",
        missing: text(
          `I could not fetch it: no connection to ${url.en} (DNS, TLS or refused)`,
          `I could not fetch it：无法连接 ${url.zh}（DNS、TLS 或连接被拒）`,
        ),
      });
    case "silent": {
      const seconds = failure.afterMs / 1000;
      return couldNotRun({
        code: "unreachable",
        missing: text(
          `I could not fetch it: ${url.en} gave no answer in ${seconds} s`,
          `I could not fetch it：${url.zh} 在 ${seconds} 秒内没有响应`,
        ),
      });
    }
    case "not_started":
      return couldNotRun({
        code: "timeout",
        missing: text(
          `The call ran out of time before ${url.en} was tried`,
          `尚未请求 ${url.zh}，本次调用的时间已用完`,
        ),
      });
    case "redirect_loop":
      return couldNotRun({
        code: "too_many_redirects",
        missing: text(
          `${url.en} redirects more than ${FETCH_LIMITS.redirects} times`,
          `${url.zh} 的重定向超过 ${FETCH_LIMITS.redirects} 次`,
        ),
      });
    case "bot_wall":
      return couldNotRun({
        code: "error_status",
        missing: text(
          `${url.en} answered ${failure.status} with a bot wall's challenge, so it was not judged`,
          `${url.zh} 返回 ${failure.status}，但那是反爬验证页，因此未作判定`,
        ),
        actual: failure.status,
      });
    case "github":
      return notAnswered(failure.problem, url);
    case "forbidden": {
      const { what, next } = PROHIBITIONS[failure.prohibition];
      const missing = failure.isRedirect
        ? text(`${url.en} redirects to a URL that ${what.en}`, `${url.zh} 重定向到的网址${what.zh}`)
        : text(`${url.en} ${what.en}, so it was not fetched`, `${url.zh} ${what.zh}，因此未请求`);
      return couldNotRun({ code: "url_forbidden", missing, next });
    }
  }
}

export function errorStatus(status: number, url: Text): CouldNotRun {
  return couldNotRun({
    code: "error_status",
    missing: text(
      `${url.en} answered ${status}, so its content was not judged`,
      `${url.zh} 返回 ${status}，因此未判定其内容`,
    ),
    expected: "2xx",
    actual: status,
  });
}

export function gapFinding(gap: BodyFailure, kind: keyof typeof BODY_LIMITS, url: Text): CouldNotRun {
  switch (gap) {
    case "not_json":
      return couldNotRun({
        code: "not_json",
        missing: text(`The body of ${url.en} is not JSON`, `${url.zh} 的响应体不是 JSON`),
      });
    case "too_long":
      return couldNotRun({
        code: "body_truncated",
        missing: text(
          `The body of ${url.en} is longer than is read (${BODY_LIMITS[kind].en})`,
          `${url.zh} 的响应体超出读取上限（${BODY_LIMITS[kind].zh}）`,
        ),
        next: text(
          "Check a smaller page or file that shows the same thing.",
          "请改为检查能说明同一情况的较小页面或文件。",
        ),
      });
    case "undecodable":
      return couldNotRun({
        code: "body_truncated",
        missing: text(
          `The body of ${url.en} is in a compression or charset that cannot be read`,
          `${url.zh} 的响应体使用了无法读取的压缩方式或字符集`,
        ),
        next: text(
          'Have the server send UTF-8, either uncompressed or with "Content-Encoding: gzip".',
          '请让服务器返回 UTF-8 内容，不压缩或使用 "Content-Encoding: gzip"。',
        ),
      });
    case "broken":
      return couldNotRun({
        code: "body_truncated",
        missing: text(
          `${url.en} could not be read to its end: it was cut short, or had not finished in time`,
          `${url.zh} 未能读完：内容中断，或未在时限内结束`,
        ),
      });
  }
}
