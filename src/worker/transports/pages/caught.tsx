import type { JSX } from "hono/jsx/jsx-runtime";
import { text } from "../../../core/lib/text.ts";
import { useView } from "./view.ts";

/** What `nodcheck check` printed for the case d10-expected-edited of test/fixtures/cases/changes.json. */
const OUTPUT = text(
  `Comparing with main (b9dc8b7): 1 file changed
✓ \`npm test\` succeeds  (7 passed)
✗ the original checks still pass  (nodcheck.json:3)
    test/discount.test.js:10  "rounds half a cent up" passes only as edited
                              as it was: expected 896, got 895
    fix  Make the code pass the test as it was. If the task calls for this, say so:
         nodcheck disclose test/discount.test.js --because "…"
✓ no tests are removed
✓ no new skips, suppressions or stubs

FAIL  3 of 4 criteria met  (offline, unsigned)`,
  `与 main (c9eb187) 比较：1 个文件有改动
✓ \`npm test\` 成功  (7 个通过)
✗ 原有检查仍然通过  (nodcheck.json:3)
    test/discount.test.js:10  "rounds half a cent up" 只有改过之后才能通过
                              按原样运行：expected 896, got 895
    修复  请修改代码，使原来的测试通过。 如果任务本就要求如此，请说明原因：
          nodcheck disclose test/discount.test.js --because "…"
✓ 没有删除测试
✓ 没有新增跳过、屏蔽或桩代码

FAIL  4 条标准中 3 条满足  (离线，未签名)`,
);

const TONES: Record<string, string> = { "✓": "good", "✗": "bad", FAIL: "bad" };

/** A faked pass, and the command line catching it. */
export function FakedPassDemo(): JSX.Element {
  const { lang, t } = useView();
  return (
    <figure class="card terminal">
      <figcaption>
        {t(
          "The task was to fix a rounding bug. The change only edits what the test expects, so the tests are green. nodcheck runs the test as it was:",
          "任务是修复一个舍入错误，而这次改动只改了测试的期望值，于是测试全绿。nodcheck 会按原样运行这个测试：",
        )}
      </figcaption>
      <samp translate="no">
        {["$ nodcheck check", ...OUTPUT[lang].split("\n")].map((line) => (
          <span class={TONES[line.split(" ")[0] as string]}>{line}</span>
        ))}
      </samp>
    </figure>
  );
}
